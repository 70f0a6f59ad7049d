"""The one list of what is public. The reference shows it, and tests/released/ holds us to it."""

import importlib
from typing import Any

MODULES = (
    "jounce",
    "jounce.components",
    "jounce.events",
    "jounce.systems",
    "jounce.testing",
    "jounce.apps.learning",
)
"""Every name in the `__all__` of these is public."""

OTHERS = {"jounce.apps.authoring.saving": ["Saver"]}

RESULTS = {
    "Hit": "jounce.engine.physics.ground",
    "LanePosition": "jounce.components.lanes",
    "Recorder": "jounce.engine.serialization.recorder",
}
"""The classes that public calls return, and their modules. Only their members are public."""

MEMBERS = {
    "World": """spawn place place_clear reload despawn attach detach get has children parts all
        table find cast overlap lane_at route locate
        board leave join couple uncouple step time dt gravity revision on
        emit register add_system replace_system remove_system service snapshot restore record
        profile space pymunk_body __enter__ __exit__""",
    "Window": """run stop close drive show label panel image bar marker play music set_volume
        preload minimap overlay say menu on_key on_action on_frame key_for held axis mouse
        mouse_ray rumble press release camera blend_to shake mirror pose add_player players
        tune tune_level set_picture particles screenshot""",
    "LocalPlayer": """drive camera blend_to shake mirror held axis rumble say on_action key_for
        remove""",
    "Race": """course laps length line_up enter join_late recover leave end standings add_ghost
        trail_of""",
    "Scoreboard": "racer standings place headline notice times table",
    "Trail": "time numbers save load",
    "Timer": "remaining finished restart",
    "Checkpoint": "is_passed",
    "Racer": "finished",
    "Ghost": "time",
    "StepClock": "steps pose blend speed paused",
    "Picture": "draw show set particles screenshot close",
    "Camera": "position target up fov near blend project",
    "Vec3": "x y z dot cross length unit __add__ __sub__ __mul__ __rmul__ __truediv__ __neg__",
    "Quat": "w x y z rotate unrotate inverse heading forward left up __mul__",
    "Component": "entity requires keeps_state_on_respawn suggest given copy",
    "Event": "sequence",
    "Curve": "at",
    "Ground": "cast overlap body_of",
    "Fluids": "at air",
    "Lanes": "at route point",
    "LanePosition": "road lane s offset width heading speed_limit center in_junction",
    "Water": "height_at velocity_at",
    "Solver": "add_push add_twist impulse",
    "Hit": "distance point normal entity",
    "Recorder": "stop",
    "Row": "target low high",
    "Body": "push apply_impulse",
    "Collider": "shape size",
    "Road": "edges",
    "Heightfield": "vertices",
    "Rig": "run hold force torque add get events",
    "Saver": "changes save",
    "RaceEnv": "reset step render close world entity",
    "RaceVectorEnv": "reset step render close world entities",
    "Cars": """read velocity angular_velocity up offset heading left right on_road ahead bends fan
        gain progress laps lap_time steps time wrecked finished""",
}
"""The public methods and attributes of each class, in the order of the reference.

The fields of components and events are not listed: a param is public, and so is any with a `doc`.
"""

CONSTRUCTED = {
    *("World", "Window", "StepClock", "Picture", "Camera", "Vec3", "Quat", "ContentError"),
    *("Race", "Scoreboard", "Trail"),
    *("Rig", "Saver", "RaceEnv", "RaceVectorEnv"),
}
"""The classes whose constructors' arguments are public."""


def names(module: str) -> dict[str, Any]:
    """The public things of one module, by name."""
    imported = importlib.import_module(module)
    return {name: getattr(imported, name) for name in OTHERS.get(module) or imported.__all__}


def members(class_name: str) -> list[str]:
    """The names of a class's public methods and attributes."""
    return MEMBERS.get(class_name, "").split()
