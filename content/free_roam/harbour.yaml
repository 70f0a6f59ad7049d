# The harbour as `jounce play` shows it: a boat at the jetty, and on the quay what may follow it.
extends: harbour
children:
  speedboat: {extends: speedboat, position: [9, 19]}
  hovercraft: {extends: hovercraft, position: [-14, -9]}
  offroader: {extends: offroader, position: [-14, 9]}
