"""A police chase: pick up the loot in a town at night, and reach the hideout before you are caught.

It shows traffic, `Autopilot.target`, timers, lamps, markers and a siren.
"""

import math

import jounce
from jounce import Component, Lookup, Phase, param, state, system
from jounce.components import Autopilot, Body, Controls, Lamp, Timer
from jounce.events import Collision, TimerElapsed, Touch

LOOT = [(120, -4), (60, 110), (-120, 75)]
HIDEOUT = (-60, -110)
STATIONS = [((-130, -5), 0.0), ((182, -50), math.pi / 2), ((-62, 135), -math.pi / 2)]


def beacon(color, side):
    lamp = {"color": color, "reach": 16, "strength": 6, "radius": 0.14, "lit": side > 0}
    return {"position": [-0.2, 0.3 * side, 0.72], "components": [{"Lamp": lamp}]}


def goal(color):
    shape = {"sphere": 3.0, "trigger": True, "color": color}
    return {"components": [{"Collider": shape}, {"Lamp": {"color": color, "radius": 0}}]}


PATROL_CAR = {
    "extends": "sedan",
    "components": [
        "Police",
        {"Autopilot": {"daring": 0.7, "speed": "85 km/h"}},
        {"Bodywork": {"color": "#e8ecf2"}},
        {"Timer": {"name": "flash", "duration": 0.2, "repeat": True}},
    ],
    "children": {"red": beacon("#ff2020", 1), "blue": beacon("#2050ff", -1)},
}


class Police(Component):
    """Marks a patrol car."""


class Suspect(Component):
    """Somebody whom the police arrest, once they have kept close for long enough."""

    reach: float = param(12.0, unit="m", above=0, doc="How near a patrol car must be.")
    time: float = param(3.0, unit="s", above=0, doc="How long an arrest takes, at a standstill.")
    caught: float = state(0.0, doc="How far the arrest has got, from 0 to 1.")


@system(Phase.REACT)
def make_arrest(
    suspect: Suspect, body: Body, police: Lookup[Police], bodies: Lookup[Body], dt: float
) -> None:
    """Advance the arrest of a slow suspect with the police near, and let it lapse otherwise."""
    rate = -0.5
    for car in police.values():
        if (bodies[car.entity].position - body.position).length() < suspect.reach:
            rate = 1.0 - body.velocity.length() / 10.0
    if suspect.caught < 1.0:
        suspect.caught = min(max(suspect.caught + rate * dt / suspect.time, 0.0), 1.0)


def plugin(world):
    world.register(Police, Suspect)
    world.add_system(make_arrest)


class Chase:
    """The rules. They know no window, so a test can play them."""

    def __init__(self):
        self.world = world = jounce.World("town", plugins=[plugin])
        self.car = world.spawn({"extends": "supercar", "components": ["Suspect"]}, (-35, -5.25))
        self.suspect = world.get(self.car, Suspect)
        self.bags, self.escaped = 0, False
        self.goal = world.spawn(goal("gold"), LOOT[0])
        world.get(self.car, Controls).lights = True
        world.attach(self.car, Timer(name="backup", duration=15, repeat=True))
        world.on(TimerElapsed, self.ring)
        world.on(Touch, self.touch)
        self.send_patrol()

    def send_patrol(self):
        if (sent := len(self.world.all(Police))) < len(STATIONS):
            patrol = self.world.spawn(PATROL_CAR)
            self.world.place_clear(patrol, STATIONS[sent])
            self.world.get(patrol, Autopilot).target = self.car

    def ring(self, event):
        if self.world.get(event.timer, Timer).name == "flash":
            for lamp in self.world.children(event.timer, Lamp):
                lamp.lit = not lamp.lit
        elif not self.outcome():
            self.send_patrol()

    def touch(self, event):
        if (event.trigger, event.other) != (self.goal, self.car) or self.outcome():
            return
        self.world.despawn(self.goal)
        if self.bags == len(LOOT):
            self.goal, self.escaped = None, True
            for patrol in self.world.all(Police):
                self.world.get(patrol.entity, Autopilot).target = None
            return
        self.bags += 1
        color, place = ("gold", LOOT[self.bags]) if self.bags < len(LOOT) else ("lime", HIDEOUT)
        self.goal = self.world.spawn(goal(color), place)

    def task(self):
        return f"Bag {self.bags + 1} of {len(LOOT)}" if self.bags < len(LOOT) else "Hideout"

    def outcome(self):
        return "You got away!" if self.escaped else "Busted" if self.suspect.caught == 1 else ""


def open_window(chase, **options):
    """Open a window on a chase."""
    world, seen = chase.world, set()
    window = jounce.Window(world, drive=chase.car, title="Getaway", sky="night", **options)
    window.marker(lambda: chase.goal, chase.task, color="gold", distance=True)
    window.bar(lambda: chase.suspect.caught or None, (0.5, 0.8), text="Arrest", color="#ff4040")
    window.minimap()
    window.mirror()

    def follow():
        for patrol in {each.entity for each in world.all(Police)} - seen:
            seen.add(patrol)
            window.marker(patrol, "Police", color="#5c8dff", within=120)
            window.play("siren", at=patrol, loop=True)
        if chase.outcome():
            unfollow()
            window.play("fanfare" if chase.escaped else "fail")
            window.menu({"Quit": window.stop}, title=chase.outcome(), back=window.stop)

    def crash(hit):
        if chase.car in (hit.a, hit.b) and hit.impulse > 2000:
            window.shake(min(hit.impulse / 20_000, 1.0), 0.4)
            window.particles("sparks", at=hit.point)

    unfollow = window.on_frame(follow)
    world.on(Collision, crash)
    world.on(Touch, lambda touch: touch.other == chase.car and window.play("chime"))
    return window


if __name__ == "__main__":
    open_window(Chase()).run()
