"""Keeps a window's players and markers in step with its world, when that is restored."""

from jounce.apps.common.session import Session
from jounce.apps.common.window.overlays import Overlays
from jounce.engine.runtime.world import snapshotter_of
from jounce.engine.serialization.snapshotter import RestoreObserver


class WindowRestores(RestoreObserver):
    """Passes each restore of a session's world on to its players and to the markers."""

    def __init__(self, session: Session, overlays: Overlays) -> None:
        self._session, self._overlays = session, overlays
        self.close = snapshotter_of(session.world).observe_restores(self)

    def before_restore(self) -> None:
        for each in self._session.with_guests:
            each.before_restore()

    def after_restore(self) -> None:
        for each in self._session.with_guests:
            each.after_restore()
        self._overlays.after_restore(self._session.world)
