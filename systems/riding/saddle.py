"""Set-up of a saddle: where its hands go."""

from jounce.components import Body, Mount, Saddle, Wheel
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.math import Vec3
from jounce.engine.physics.assembly import rest_pose


@system(Phase.SETUP)
def fit_saddle(
    saddle: Saddle,
    mount: Mount,
    body: Parent[Body],
    wheels: Lookup[Wheel],
    bodies: Lookup[Body],
    mounts: Lookup[Mount],
) -> None:
    """Put a saddle's grips on the fork: the body just below its own that has the foremost wheel."""
    members = [body]
    while members[-1].next_body in bodies:
        members.append(bodies[members[-1].next_body])
    forks = [each for each in members if mounts[each.entity].parent_body == body.entity]
    steered = [each for each in (body, *forks) if each.first_wheel in wheels]
    bars = max(steered, key=lambda each: wheels[each.first_wheel].on_vehicle().x, default=body)
    pose, (x, y, z) = rest_pose(mounts[bars.entity], mounts, body.entity), saddle.grips
    center = pose.point(bars.center_of_mass)
    saddle.bars = bars.entity
    saddle.left_grip = pose.rotation.unrotate(mount.offset + Vec3(x, y, z) - center)
    saddle.right_grip = pose.rotation.unrotate(mount.offset + Vec3(x, -y, z) - center)
