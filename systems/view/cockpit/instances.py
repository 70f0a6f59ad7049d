"""Draws the cockpit of whichever seat the camera is in."""

import numpy as np

from jounce.components import Body, Mount, Role, Seat
from jounce.engine.math import FORWARD, UPRIGHT, ZERO, Quat, Vec3, turn
from jounce.engine.render.instances import Batch, instances
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.cockpit.eye_point import CockpitKind, EyePoint, eye_point
from jounce.systems.view.cockpit.layouts import Cockpit, cockpit_of
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet

SHRINK = 0.3  # Toward the eye.
NEAR_PLANE = 0.06  # m at full size, within which none of it is in view.
TOLERANCE = 0.2  # m at full size from an eye point, within which a camera is at it.


class CockpitInstances:
    """The parts of one cockpit, while the camera is at a seat's eye point; and otherwise none."""

    def __init__(self, world: BaseWorld, fleet: Fleet) -> None:
        self._world, self._fleet = world, fleet
        self._eyes: dict[int, list[tuple[int, EyePoint]]] = {}
        self._cockpits: dict[tuple[int, EyePoint], Cockpit] = {}

    def batches(self, poses: Poses) -> list[Batch]:
        """What there is to draw for the camera at `poses.eye`."""
        bodies = self._fleet.bodies
        gaps = np.linalg.norm(bodies["position"] - poses.eye, axis=1)
        reach = np.maximum(bodies["radius"], bodies["nested_radius"])
        for row in np.flatnonzero(gaps < 2 * reach).tolist():
            vehicle = int(self._fleet.entities[row])
            for carrier, eye in self._eyes_of(vehicle):
                origin, rotation = poses.of(self._world.get(carrier, Body))
                gap = origin + rotation.rotate(eye.offset) - poses.eye
                if eye.kind is not CockpitKind.NONE and gap.length() < TOLERANCE * eye.scale:
                    parts, size = _parts(self._cockpit(vehicle, eye)), SHRINK * eye.scale
                    rows = instances(
                        [poses.eye + rotation.rotate(part[1]) * size for part in parts],
                        [rotation * part[2] for part in parts],
                        [[part[3] * size] for part in parts],
                        self._fleet.paints[row],
                    )
                    return [(part[0], rows[at : at + 1]) for at, part in enumerate(parts)]
        return []

    def _eyes_of(self, vehicle: int) -> list[tuple[int, EyePoint]]:
        """A vehicle's eye points, each with the body that carries it. The driver's is first."""
        if vehicle not in self._eyes:
            world = self._world
            seats = sorted(world.children(vehicle, Seat), key=lambda s: s.role != Role.DRIVER)
            places = [(int(world.get(s.entity, Mount).body), int(s.entity)) for s in seats]
            places = places or [(vehicle, 0)]
            self._eyes[vehicle] = [(body, eye_point(world, body, seat)) for body, seat in places]
        return self._eyes[vehicle]

    def _cockpit(self, vehicle: int, eye: EyePoint) -> Cockpit:
        if (vehicle, eye) not in self._cockpits:
            driver = self._eyes[vehicle][0][1]
            self._cockpits[vehicle, eye] = cockpit_of(self._world, vehicle, eye, driver)
        return self._cockpits[vehicle, eye]


def _parts(cockpit: Cockpit) -> list[tuple[Mesh, Vec3, Quat, float]]:
    """Each mesh, with its place, its rotation and its scale at this moment."""
    parts = [(cockpit.shell, ZERO, UPRIGHT, 1.0)]
    if cockpit.control:
        parts.append((cockpit.control[0], *cockpit.control[1](), 1.0))
    for dial, (place, facing), radius in cockpit.dials:
        readings = (dial.face, 0.0), *dial.read()
        parts += [(mesh, place, facing * turn(FORWARD * angle), radius) for mesh, angle in readings]
    return parts
