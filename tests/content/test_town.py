"""The stock level `town`."""

import jounce
from jounce.components import Body, Motorist, TrafficLight
from jounce.events import Collision


def test_every_lane_leads_to_every_other():
    network = jounce.World({"extends": "town", "remove": ["traffic"]}).service(jounce.Lanes).network
    links = network.links.array.tolist()
    for kind in "successor", "predecessor":
        lanes = network.lanes.array[[f"first_{kind}", f"last_{kind}", "left", "right"]].tolist()
        reached, queue = {-1}, [0]
        while queue:
            if (lane := queue.pop()) not in reached:
                reached.add(lane)
                first, last, *beside = lanes[lane]
                queue += [*links[first:last], *beside]
        assert len(reached) == len(lanes) + 1


def test_its_traffic_drives_among_the_lights_and_hits_nothing():
    world, hits = jounce.World("town"), []
    world.on(Collision, hits.append)
    bodies = [world.get(each.entity, Body) for each in world.all(Motorist)]
    starts = [each.position for each in bodies]
    world.step(40 * 120)
    assert len(bodies) == 20 and world.all(TrafficLight) and not hits
    assert sum((b.position - at).length() for b, at in zip(bodies, starts, strict=True)) > 20 * 60
