"""Instances that are attached to bodies, and are moved with them in each frame."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from jounce.components import Body, Bodywork, Health, Tint
from jounce.engine.compiler.routines import BoundRoutine, BufferView, routine
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.field_types import NOBODY, Entity
from jounce.engine.ecs.records.record import Service
from jounce.engine.ecs.storage.store import Hierarchy
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import UPRIGHT, ZERO, Quat, Vec3
from jounce.engine.render.instances import Batch, Instance, Instances
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.runtime.world import BaseWorld, snapshotter_of
from jounce.systems.view.poses import Poses
from jounce.systems.view.tints import apply_tints

MeshGroup = tuple[Mesh, ...]
"""Meshes that share their instances. An imported model has one for each texture."""


class BodyInstance(Instance):
    """An instance in a body's own axes, from its centre of mass. A scale of 0 hides it."""

    body: Entity  # With none, it is in the world's axes.
    # Inputs for the routine that animates it, which says what they mean.
    part: Entity  # The wheel, seat or the like that it shows.
    tag: int
    anchor: Vec3
    attitude: Quat
    size: float


class InstanceBuffers(Service):
    """The instances of an `InstanceSet`, before and after they are transformed to the world."""

    local: Buffer[BodyInstance]
    transformed: Buffer[Instance]


@routine
def transform_instances(
    buffers: InstanceBuffers,
    poses: Poses,
    bodies: Lookup[Body],
    healths: Lookup[Health],
    bodyworks: Lookup[Bodywork],
    tints: Lookup[Tint],
    hierarchy: Lookup[Hierarchy],
) -> None:
    """Move each instance to its body's pose, and tint it. It is black on a wreck."""
    for index, instance in enumerate(buffers.local):
        position, rotation, whole = ZERO, UPRIGHT, NOBODY
        if instance.body != NOBODY:
            body = bodies[instance.body]
            position, rotation, whole = poses.position(body), poses.rotation(body), body.assembly()
        health = healths.get(instance.body if instance.body in healths else whole)
        bodywork = bodyworks.get(whole)
        buffers.transformed[index] = Instance(
            position=position + rotation.rotate(instance.position),
            rotation=rotation * instance.rotation,
            scale=instance.scale,
            colour=instance.colour,
            opacity=instance.opacity * (1.0 if bodywork is None else bodywork.opacity),
            lamp=instance.lamp,
            signal=instance.signal,
            material=instance.material,
            beacon=instance.beacon,
            soot=1.0 if health is not None and health.wrecked else instance.soot,
            entity=instance.entity,
        )
        apply_tints(buffers.transformed[index], tints, hierarchy)


class InstanceSet:
    """Instances of some mesh groups on bodies. A routine may animate them in each frame."""

    def __init__(
        self,
        world: BaseWorld,
        groups: Sequence[MeshGroup],
        group_index: ArrayLike,
        rows: Instances,
        animate: Callable[..., None] | None = None,
        *services: Service,
        **columns: ArrayLike,
    ) -> None:
        """`group_index` gives each row's group, and `columns` the rest of its `BodyInstance`.

        `animate` gets the `InstanceBuffers`, any other services and the `Poses`.
        """
        local = np.zeros(len(rows), BodyInstance.dtype)
        self.local = local
        self._calls: list[BoundRoutine] = []
        self._batches: list[Batch] = []
        if not len(rows):
            return
        local[list(Instance.fields)] = rows
        for name, column in columns.items():
            local[name] = column
        for name in "part", "body":
            local["entity"] = np.where(local["entity"], local["entity"], local[name])
        group_index, transformed = np.broadcast_to(group_index, len(rows)), np.empty_like(rows)
        self.local = local.take(group_index.argsort(kind="stable"))
        buffers = InstanceBuffers(
            local=BufferView(BodyInstance, self.local),
            transformed=BufferView(Instance, transformed),
        )
        routines = filter(None, (animate, transform_instances))
        self._calls = [
            BoundRoutine(each, snapshotter_of(world).store, buffers, *services) for each in routines
        ]
        ends = np.bincount(group_index, minlength=len(groups)).cumsum().tolist()
        spans = zip(groups, [0, *ends], ends, strict=False)
        self._batches = [(m, transformed[a:b]) for group, a, b in spans if b > a for m in group]

    def batches(self, poses: Poses) -> list[Batch]:
        """Animate and transform the instances. The next call overwrites the same arrays."""
        for call in self._calls:
            call(poses)
        return self._batches
