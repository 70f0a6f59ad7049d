"""Everything in a world that is drawn, as batches for the renderer."""

from typing import Protocol

from jounce.components import Wheel
from jounce.engine.render.instances import Batch
from jounce.engine.render.lights import Lights
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.cockpit.instances import CockpitInstances
from jounce.systems.view.columns import Mounted
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.buildings import building_props, map_building_batches
from jounce.systems.view.scene.checkpoints import CheckpointInstances
from jounce.systems.view.scene.colliders import collider_props
from jounce.systems.view.scene.decor import decor_props, scattered_batches
from jounce.systems.view.scene.foils import propeller_instances, wing_instances
from jounce.systems.view.scene.ground import ground_batches
from jounce.systems.view.scene.joints import joint_instances
from jounce.systems.view.scene.lamps import Lamps
from jounce.systems.view.scene.maps import map_batches
from jounce.systems.view.scene.nested import nested_fittings
from jounce.systems.view.scene.pavements import pavement_batches
from jounce.systems.view.scene.props import split_tinted
from jounce.systems.view.scene.roads import road_batches
from jounce.systems.view.scene.scenery import scenery_batches, scenery_lights
from jounce.systems.view.scene.signs import sign_props
from jounce.systems.view.scene.traffic_lights import TrafficLightInstances
from jounce.systems.view.scene.visuals import visual_instances
from jounce.systems.view.vehicles.bodies import body_instances
from jounce.systems.view.vehicles.characters import OccupantInstances, PawnInstances
from jounce.systems.view.vehicles.fittings import launcher_instances, stand_instances
from jounce.systems.view.vehicles.fleet import Fleet
from jounce.systems.view.vehicles.linkages import linkage_instances
from jounce.systems.view.vehicles.outboards import outboard_instances
from jounce.systems.view.vehicles.riders import RiderInstances
from jounce.systems.view.vehicles.rotors import rotor_instances
from jounce.systems.view.vehicles.springs import spring_instances
from jounce.systems.view.vehicles.tracks import idler_instances, link_instances
from jounce.systems.view.vehicles.wheels import wheel_instances


class Animated(Protocol):
    """Instances that may change in each frame."""

    def batches(self, poses: Poses) -> list[Batch]:
        """What there is to draw at these poses."""


class Scene:
    """A world's meshes and instances: rebuilt when its `revision` changes, or else animated."""

    def __init__(self, world: BaseWorld) -> None:
        self._world, self._meshes, self._revision = world, MeshCache(), -1

    def batches(self, poses: Poses) -> list[Batch]:
        """All that there is to draw at these poses, but for effects."""
        self.refresh()
        return self._scenery + [
            batch for each in self._instance_sets for batch in each.batches(poses)
        ]

    def lights(self, poses: Poses) -> Lights:
        """The lamps and headlights that are switched on, at these poses."""
        self.refresh()
        return self._lamps.lights(poses)

    def refresh(self) -> bool:
        """Rebuild the scene, with `fleet` and `wheels`, if the world has changed. Say if it had."""
        world, meshes = self._world, self._meshes
        if self._revision == world.revision:
            return False
        self.fleet = fleet = Fleet(world, meshes)
        self.wheels = wheels = Mounted(world, Wheel)
        self._scenery = ground_batches(world, meshes) + road_batches(world, meshes)
        self._scenery += pavement_batches(world, meshes) + scattered_batches(world, meshes)
        self._scenery += map_batches(world, meshes)
        self._scenery += scenery_batches(world, meshes)
        self._scenery += map_building_batches(world, meshes)
        self._lamps = Lamps(world, meshes, fleet, scenery_lights(world, meshes))
        visuals, on_vehicles = visual_instances(world, meshes, fleet)
        props = [collider_props(world, meshes, fleet), decor_props(world, meshes), visuals]
        props += [building_props(world, meshes), sign_props(world, meshes)]
        self._scenery += [batch for each in props for batch in each.static]
        self._scenery, tinted = split_tinted(world, self._scenery)
        for _, rows in self._scenery:
            rows.flags.writeable = False  # So the renderer reads them only once.
        self._instance_sets: list[Animated] = [
            tinted,
            *props,
            on_vehicles,
            self._lamps.heads,
            wing_instances(world, meshes, fleet),
            propeller_instances(world, meshes),
            joint_instances(world, meshes),
            TrafficLightInstances(world, meshes),
            CheckpointInstances(world, meshes),
            PawnInstances(world, meshes),
            OccupantInstances(world, meshes, fleet),
            RiderInstances(world, meshes),
            launcher_instances(world, meshes, fleet),
            stand_instances(world, meshes),
            nested_fittings(world, meshes, fleet),
            rotor_instances(world, meshes, fleet),
            outboard_instances(world, meshes, fleet),
            spring_instances(world, meshes, fleet),
            linkage_instances(world, meshes),
            link_instances(world, meshes),
            idler_instances(world, meshes, fleet),
            CockpitInstances(world, fleet),
            body_instances(world, fleet),
            wheel_instances(world, meshes, fleet, wheels),
        ]
        meshes.sweep()
        self._revision = world.revision
        return True
