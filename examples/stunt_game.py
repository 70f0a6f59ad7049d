"""A stunt game: a loop, two jumps, and a minute in which to score with air time and flips.

It shows raised roads, scoring by a system, and a camera of the game's own. In the air, the
handbrake flips the car and the steering rolls it. A stunt counts only if it ends on the wheels.
"""

import math

import jounce
from jounce import Camera, Children, Component, Emit, Event, Phase, Vec3, state, system
from jounce.components import Body, Controls, Timer, Wheel
from jounce.events import TimerElapsed, Touch

GOAL, TIME_LIMIT = 4000, 60.0
AIR, FLIP, LOOP = 100, 500, 750  # Points: for a second, for a whole turn, and for the loop.


def road(points, color, width, **fields):
    fields |= {"points": points, "width": width, "surface": {"extends": "asphalt", "color": color}}
    return {"components": [{"Road": {"follow": False, **fields}}]}  # So they make no junctions.


def loop(x, radius=10):
    """A road along X that goes round a vertical circle, and comes out 9 m to the left."""
    turns = [math.tau * n / 16 for n in range(17)]
    ring = [[x + radius * math.sin(a), 9 * a / math.tau, radius * (1 - math.cos(a))] for a in turns]
    points = [[x - 40, -2, 0], [x - 14, -1.5, 0], *ring, [x + 14, 10.5, 0], [x + 40, 11, 0]]
    return road(points, "#2f80ed", 7.5, smooth=True, walls=0.8)


def jump(x, height):
    """A ramp that curves up to its lip."""
    points = [[x + 0.9 * height * n, 11, height * (max(n, 0) / 6) ** 2] for n in range(-1, 7)]
    return road(points, "#e8772e", 14, smooth=True)


def scenery(shape, **fields):
    return {"position": [330, 0, 0], "components": [{"Decor": {"shape": shape, **fields}}]}


END = {"Collider": {"box": [1, 600, 80], "trigger": True}}
PARK = {
    "ground": {"components": [{"Plane": {"surface": "sand"}}]},
    "strip": road([[-30, 5], [720, 5]], "#55585f", 34),
    "loop": loop(130),
    "small": jump(260, 3),
    "large": jump(450, 6),
    "end": {"position": [700, 0], "components": [END, {"Tint": {"visible": False}}]},
    "rocks": scenery("rock", count=300, radius=450),
    "peaks": scenery("mountain", count=26, clearing=520, radius=680),
}


class Stunts(Component):
    """A driver's score, and the stunt under way."""

    score: int = state(0, doc="The points so far.")
    air: float = state(0.0, unit="s", doc="The time for which it has been flying.")
    turned: Vec3 = state(unit="rad", doc="Its roll, pitch and yaw in that time.")
    looping: bool = state(False, doc="Whether it has been driving upside down.")


class Stunt(Event):
    """A stunt has ended. A crash scores no points."""

    points: int
    flips: int


@system(Phase.FORCES)
def steer_in_air(stunts: Stunts, controls: Controls, body: Body, dt: float) -> None:
    """Bring a flying car's spin toward what the driver asks for."""
    if stunts.air > 0.1:
        wanted = Vec3(-5.0 * controls.steer, -4.5 * controls.handbrake, 0.0)
        body.angular_velocity += (body.orientation.rotate(wanted) - body.angular_velocity) * 8 * dt


@system(Phase.REACT)
def judge_stunts(
    stunts: Stunts, body: Body, wheels: Children[Wheel], timer: Timer, done: Emit[Stunt], dt: float
) -> None:
    """Add up a jump's time and turns, and score it on landing. Score a loop at its foot."""
    load, upright = 0.0, body.orientation.up().z
    for wheel in wheels:
        load += wheel.load
    if load == 0.0 and body.position.z > 1.5:
        stunts.air += dt
        stunts.turned += body.orientation.unrotate(body.angular_velocity) * dt
        return
    stunts.looping = stunts.looping or (upright < -0.9 and body.position.z > 10.0)
    flips = int(abs(stunts.turned.x) / math.tau + 0.3) + int(abs(stunts.turned.y) / math.tau + 0.3)
    if (stunts.air > 0.8 or (stunts.looping and upright > 0.9)) and not timer.finished():
        points = int(AIR * stunts.air) + FLIP * flips**2 if stunts.air > 0.8 else LOOP
        points = points if upright > 0.6 else 0
        stunts.score, stunts.looping = stunts.score + points, False
        done.append(Stunt(points=points, flips=flips))
    stunts.air, stunts.turned = 0.0, Vec3(0.0, 0.0, 0.0)


def plugin(world):
    world.register(Stunts)
    world.add_system(steer_in_air)
    world.add_system(judge_stunts)


class Show:
    """The rules. They know no window, so a test can play them."""

    def __init__(self):
        self.world = world = jounce.World({"children": PARK}, plugins=[plugin])
        parts = ["Stunts", {"Timer": {"duration": TIME_LIMIT}}, {"Governor": {"speed": 33}}]
        self.car = world.spawn({"extends": "offroader", "components": parts}, (0, -2))
        self.stunts, self.timer = world.get(self.car, Stunts), world.get(self.car, Timer)
        world.on(Touch, lambda _: self.return_to_start())

    def return_to_start(self):
        self.world.place(self.car, (0, -2), velocity=(15, 0, 0))
        self.stunts.air, self.stunts.looping = 0.0, False

    def restart(self):
        self.return_to_start()
        self.stunts.score = 0
        self.timer.restart()

    def outcome(self):
        verdict = "Daredevil!" if self.stunts.score >= GOAL else "The crowd wanted more"
        return verdict if self.timer.finished() else ""


def open_window(show, **options):
    world, car, stunts, timer = show.world, show.car, show.stunts, show.timer
    window = jounce.Window(world, drive=car, title="Stunts", **options)

    def camera():
        """Behind the car and always level. It swings out to the side as the car rises."""
        position, _ = window.pose(car)
        behind = Camera(position + Vec3(-10, 0, 3.5), target=position + Vec3(0, 0, 1.5))
        beside = Camera(position + Vec3(-7, -17, 1), target=position)
        return behind.blend(beside, min(max((position.z - 1.5) / 7, 0), 1))

    def applaud(stunt):
        window.say(f"{'Flip! ' * stunt.flips}+{stunt.points}" if stunt.points else "Crash")
        window.play("chime" if stunt.points else "fail")
        window.particles("confetti" if stunt.points else "sparks", at=car)
        window.shake(0.3 if stunt.points else 1.0)

    def end(_):
        window.play("fanfare" if stunts.score >= GOAL else "fail")
        choices = {"Again": show.restart, "Quit": window.stop}
        window.menu(choices, title=show.outcome(), text=f"{stunts.score} points", back=show.restart)

    window.camera = camera
    window.bar(lambda: stunts.score / GOAL, text=lambda: f"{stunts.score} / {GOAL}", color="gold")
    window.label(lambda: jounce.clock_text(timer.remaining(), 1), (0.02, 0.92), 0.05)
    window.label(lambda: f"{window.key_for('handbrake')}: flip" * (stunts.air > 0.3), (0.5, 0.2))
    window.on_action("reset", show.return_to_start)
    world.on(Stunt, applaud)
    world.on(TimerElapsed, end)
    return window


if __name__ == "__main__":
    open_window(Show()).run()
