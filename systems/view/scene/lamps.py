"""Turns each `Lamp`, `Headlight` and built-in lamp of a vehicle into a light for the renderer."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce.components import Autopilot, Body, Controls, Demand, Headlight, Health, Lamp, Tint
from jounce.engine.compiler.routines import BoundRoutine, BufferView, routine
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.field_types import NOBODY, Entity
from jounce.engine.ecs.records.record import Record, Service
from jounce.engine.ecs.storage.store import Hierarchy
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import UP, Vec3
from jounce.engine.render.arrays import Floats, rotate, unit
from jounce.engine.render.instances import instances
from jounce.engine.render.lights import Light, Lights, lights
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes import shapes
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.runtime.world import BaseWorld, snapshotter_of
from jounce.systems.view.columns import Columns, Mounted
from jounce.systems.view.instancing import InstanceBuffers, InstanceSet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses
from jounce.systems.view.rays import cast_ray
from jounce.systems.view.tints import opacity_of
from jounce.systems.view.vehicles.bodies import has_lights_on, tail_glow
from jounce.systems.view.vehicles.fleet import Fleet

DIPPED = unit((1, 0, -0.06))
RED = (1.0, 0.1, 0.06)
FLARE = 6.0  # The radius of a lamp's flare, over that of its head.
HEADLAMP_FLARE, TAIL_FLARE = 0.35, 0.2  # Their radii, over the vehicle's width.
OWN_SWITCH, AFTER_DARK, HEADLIGHTS, TAIL_LIGHTS = range(4)  # What turns a light on.
_STOCK = Headlight()
_NONE = np.zeros(0, Light.dtype)


class LightLink(Record):
    """What carries a light, and what switches it."""

    body: Entity
    part: Entity
    switch: int


class LightBuffers(Service):
    """Every light in its body's axes, and those that are switched on in the world's."""

    fitted: Buffer[Light]  # From the centre of mass.
    links: Buffer[LightLink]
    switched_on: Buffer[Light]


Fitted = tuple[Lights, NDArray[Any]]  # And a `LightLink` for each.


class Lamps:
    """A world's lights, and the glowing `heads` of its `Lamp`s."""

    def __init__(
        self, world: BaseWorld, meshes: MeshCache, fleet: Fleet, after_dark: Lights = _NONE
    ) -> None:
        """`after_dark` are the lights of scenery that has no entity for each."""
        lamps = Mounted(world, Lamp, static=True)
        rows, links = zip(
            _components(world, meshes, lamps, OWN_SWITCH),
            _components(world, meshes, Mounted(world, Headlight), HEADLIGHTS),
            (after_dark, _links(np.zeros(len(after_dark)), 0, AFTER_DARK)),
            _noses(fleet),
            _flares(fleet, "headlamps", HEADLIGHTS),
            _flares(fleet, "tail_lamps", TAIL_LIGHTS),
            strict=True,
        )
        self._buffers = buffers = LightBuffers(
            fitted=BufferView(Light, np.concatenate(rows)),
            links=BufferView(LightLink, np.concatenate(links)),
        )
        self._transform = BoundRoutine(transform_lights, snapshotter_of(world).store, buffers)
        heads = instances(
            lamps.offsets,
            scale=lamps["radius"][:, None],
            colour=lamps.colours(_STOCK.color),
            material=Material.LAMP,
        )
        group = (meshes.get(None, _head),)
        self.heads = InstanceSet(world, [group], 0, heads, animate_heads, **lamps.links)

    def lights(self, poses: Poses) -> Lights:
        """The lights that are switched on, in the world."""
        self._transform(poses)
        return self._buffers.switched_on.array


def _head() -> Mesh:
    return replace(shapes.sphere(1.0, 8), casts_shadow=False)


def _links(bodies: NDArray[Any], parts: ArrayLike, switch: int) -> NDArray[Any]:
    links = np.zeros(len(bodies), LightLink.dtype)
    links["body"], links["part"], links["switch"] = bodies, parts, switch
    return links


def _components(world: BaseWorld, meshes: MeshCache, own: Mounted, switch: int) -> Fitted:
    """The lights of `Lamp`s or of `Headlight`s, whose fields are alike."""
    heights = own.places[:, 2] + Columns(world, Body, own.carriers)["stance"][:, 2]
    if (static := own.carriers == 0).any():
        spans = np.column_stack([own.places, own["radius"], own["reach"]])[static]
        heights[static] = meshes.get(spans.tobytes(), _heights_above_ground, world, spans)
    rows = lights(
        own.offsets,
        rotate(own.attitudes, (1, 0, 0)),
        own["reach"],
        own["spread"],
        own.colours(_STOCK.color),
        own["strength"],
        height=np.maximum(heights, 0.01 * own["reach"]),
        flare=FLARE * own["radius"],
    )
    return rows, _links(own.carriers, own.entities, switch)


def _heights_above_ground(world: BaseWorld, spans: Floats) -> list[float]:
    """For rows of a position, a radius and a reach, how far it is down to something solid."""
    heights = []
    for x, y, z, radius, reach in spans.tolist():
        start = Vec3(x + 2 * radius + 0.2, y, z)  # Beside its own post.
        heights.append(cast_ray(world, start, start - UP * reach).distance or reach / 4)
    return heights


def _noses(fleet: Fleet) -> Fitted:
    """For a vehicle with no `Headlight`, one beam as strong as a pair."""
    plain = np.flatnonzero(fleet.per_vehicle([each.has_nose_light for each in fleet.appearances]))
    sizes, vehicles = fleet.chassis["size"][plain], fleet.entities[plain]
    rows = lights(
        fleet.origins[plain] + sizes * (0.5, 0, 0),
        DIPPED,
        _STOCK.reach * sizes[:, 1] / 1.8,
        _STOCK.spread,
        _STOCK.color.rgb(),
        2 * _STOCK.strength,
        height=np.maximum(fleet.bodies["stance"][plain, 2], 0.3 * sizes[:, 1]),
    )
    return rows, _links(vehicles, vehicles, HEADLIGHTS)


def _flares(fleet: Fleet, lenses: str, switch: int) -> Fitted:
    """A flare that lights nothing, at each of the built-in lenses of one kind."""
    found = [[*getattr(each, lenses), *[(math.nan,) * 3] * 2][:2] for each in fleet.appearances]
    places = fleet.per_vehicle(found).reshape(-1, 2, 3)
    owners, sides = np.nonzero(~np.isnan(places[..., 0]))
    places, is_tail = places[owners, sides], switch == TAIL_LIGHTS
    rows = lights(
        fleet.origins[owners] + places,
        (-1 if is_tail else 1, 0, 0),
        0.0,
        math.pi,
        RED if is_tail else _STOCK.color.rgb(),
        height=places[:, 2] + fleet.bodies["stance"][owners, 2],
        flare=fleet.chassis["size"][owners, 1] * (TAIL_FLARE if is_tail else HEADLAMP_FLARE),
    )
    return rows, _links(fleet.entities[owners], fleet.entities[owners], switch)


def _is_lit(lamp: Lamp, poses: Poses) -> bool:
    return lamp.lit and (poses.is_dark or not lamp.after_dark)


@routine
def animate_heads(buffers: InstanceBuffers, poses: Poses, lamps: Lookup[Lamp]) -> None:
    """Make the head of each lamp glow while it is lit."""
    for instance in buffers.local:
        instance.lamp = _is_lit(lamps[instance.part], poses)


@routine
def transform_lights(
    buffers: LightBuffers,
    poses: Poses,
    bodies: Lookup[Body],
    lamps: Lookup[Lamp],
    controls: Lookup[Controls],
    demands: Lookup[Demand],
    healths: Lookup[Health],
    pilots: Lookup[Autopilot],
    tints: Lookup[Tint],
    hierarchy: Lookup[Hierarchy],
) -> None:
    """Move to its body's pose each light that is switched on. Flares show only after dark."""
    buffers.switched_on.clear()
    for index, link in enumerate(buffers.links):
        if link.switch == OWN_SWITCH:
            glow = 1.0 * _is_lit(lamps[link.part], poses)
        elif link.switch == AFTER_DARK:
            glow = 1.0 * poses.is_dark
        else:
            whole = link.body if link.body in controls else bodies[link.body].assembly()
            lit = has_lights_on(whole, poses, controls, healths, pilots)
            glow = 1.0 * lit
            if link.switch == TAIL_LIGHTS:
                glow = math.sqrt(tail_glow(bodies[whole], controls[whole], demands[whole], lit))
        glow *= opacity_of(link.part, tints, hierarchy)
        if glow > 0 and (poses.is_dark or buffers.fitted[index].reach > 0):
            buffers.switched_on.append(buffers.fitted[index])
            light = buffers.switched_on[-1]
            light.strength *= glow
            if link.body != NOBODY:
                light.position = poses.point(bodies[link.body], light.position)
                light.direction = poses.rotation(bodies[link.body]).rotate(light.direction)
