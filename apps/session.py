"""A player in a world: input goes in, steps are taken, and a camera follows. It needs no window."""

import math

from jounce.apps.input.bindings import Action
from jounce.apps.input.driver import Driver
from jounce.apps.input.latch import Latch
from jounce.apps.pacer import Pacer
from jounce.components import Body, Controls
from jounce.engine.render.camera import Camera
from jounce.engine.world import World
from jounce.systems.view.cameras import Chase, Cockpit, Orbit, Subject, overview
from jounce.systems.view.poses import Poses

SLOW_MOTION = 0.25


class Session:
    def __init__(self, world: World, vehicle: int | None = None) -> None:
        self.world, self.latch, self.pacer = world, Latch(), Pacer(world.dt)
        self.orbit = Orbit(world)
        self._cameras: list[Chase | Cockpit | Orbit] = [Chase(world), Cockpit(world), self.orbit]
        self._driver: Driver | None = None
        self.vehicle = vehicle

    @property
    def vehicle(self) -> int | None:
        """What the player drives: nothing, once that has been despawned."""
        driver = self._driver
        return driver.vehicle if driver and self.world.has(driver.vehicle, Controls) else None

    @vehicle.setter
    def vehicle(self, vehicle: int | None) -> None:
        if vehicle is not None and not self.world.has(vehicle, Controls):
            raise ValueError(f"entity {vehicle} cannot be driven; it needs a `Chassis`")
        if self._driver and self.vehicle:
            self._driver.let_go()
        self._driver = None if vehicle is None else Driver(self.world, vehicle)

    def press(self, key: str, action: Action) -> None:
        """Act at once on what concerns the view or the clock, and keep the rest for a step."""
        if action is Action.CAMERA:
            self._cameras.append(self._cameras.pop(0))
        elif action is Action.PAUSE:
            self.pacer.paused = not self.pacer.paused
        elif action is Action.SLOW_MOTION:
            self.pacer.speed = SLOW_MOTION if self.pacer.speed == 1 else 1.0
        else:
            self.latch.press(key, action)

    def advance(self, elapsed: float, until: float = math.inf) -> None:
        """Take the steps that so many real seconds call for, up to a time in the world."""
        if self.pacer.paused:
            self.latch.forget_presses()
        for _ in range(self.pacer.steps(elapsed)):
            if self.has_reached(until):
                break
            given = self.latch.take()
            if self._driver and self.vehicle:
                self._driver.apply(given)
            self.world.step()

    def has_reached(self, time: float) -> bool:
        return self.world.time > time - self.world.dt / 2

    def camera(self, poses: Poses, elapsed: float) -> Camera:
        if self.vehicle is None:
            return self.orbit.look(overview(self.world), elapsed)
        body = self.world.get(self.vehicle, Body)
        subject = Subject(*poses.of(body), body.radius, body.velocity.length(), body.entity)
        return self._cameras[0].look(subject, elapsed * self.pacer.speed)

    def drag(self, right: float, up: float) -> None:
        """Turn the orbit camera, changing to it first."""
        while self._cameras[0] is not self.orbit:
            self._cameras.append(self._cameras.pop(0))
        self.orbit.turn(right, up)
