"""Smoke, dust, fire and skid marks, from the world's events and state."""

import numpy as np

from jounce.components import Body, Health
from jounce.components.combat import Blast, Destroyed, Fired
from jounce.components.engine import Backfire
from jounce.engine.ecs.record import Event
from jounce.engine.physics.meetings import Collision
from jounce.engine.render.materials import Material
from jounce.engine.render.renderer import Batch
from jounce.engine.render.rotation import Floats
from jounce.engine.world import World
from jounce.systems.view.columns import Columns, Rows
from jounce.systems.view.flames import Flames
from jounce.systems.view.fleet import Fleet
from jounce.systems.view.particles import Particles, Puff
from jounce.systems.view.poses import Poses
from jounce.systems.view.skid_marks import SkidMarks
from jounce.systems.view.slides import Slides

TIRE_SMOKE = Puff((0.93, 0.93, 0.95), 0.6, 1.5, 0.7, 3.4, 1.5, 1.6)
DUST = Puff((0.74, 0.65, 0.48), 0.5, 1.2, 0.7, 3.0, 1.5, 1.0)
SOOT = Puff((0.2, 0.19, 0.19), 0.6, 2.6, 0.1, 0.75, 0.4, 1.3)
FIRE = Puff((1.0, 0.48, 0.1), 0.95, 0.7, 0.36, 0.14, 0.6, 1.0, Material.FLAME)
FIREBALL = Puff((1.0, 0.55, 0.14), 0.95, 0.55, 0.12, 0.3, 0.6, 0.3, Material.FLAME)
BLAST_SMOKE = Puff((0.27, 0.25, 0.24), 0.8, 2.2, 0.05, 0.36, 0.6, 0.22)
SPARK = Puff((1.0, 0.8, 0.35), 0.95, 0.45, 0.07, 0.03, 5.0, -1.5, Material.FLAME)

WHEEL_RATE, WRECK_RATE = 28.0, 14.0  # Puffs a second, at most.
SMOKES_FROM = 0.6  # The share of its health that something has lost.
SPARKS_FROM = 3.0  # m/s, by which a crash changes a body's speed.
BACKFIRE_TIME = 0.12  # s
LONGEST_FRAME = 0.1  # s
EMIT_EVERY = 0.03  # s. No source gives off more than a puff in that time.


class Effects:
    def __init__(self, world: World) -> None:
        self._world, self._random, self._time = world, np.random.default_rng(0), world.time
        self._particles, self._marks = Particles(), SkidMarks()
        self._backfires: dict[int, float] = {}

    def survey(self, fleet: Fleet) -> None:
        """Call it before the first frame, and whenever the world's make-up has changed."""
        self._flames = Flames(self._world, fleet)
        self._health = self._world.table(Health)
        self._mortal = Columns(self._world, Body, self._health["entity"])

    def hear(self, event: Event) -> None:
        world, emit, now = self._world, self._particles.emit, self._world.time
        match event:
            case Backfire():
                self._backfires[event.vehicle] = now + BACKFIRE_TIME
            case Blast():
                self._explode(event.point, event.radius)
            case Destroyed() if world.has(event.vehicle, Body):
                body = world.get(event.vehicle, Body)
                self._explode(body.position, 2.5 * body.radius)
            case Fired():
                emit(FIREBALL, now, [event.point] * 3, 0.3 * np.array(event.velocity), 1.5)
            case Collision() if world.has(event.a, Body):
                if event.impulse > SPARKS_FROM * max(world.get(event.a, Body).mass, 300):
                    emit(SPARK, now, [event.point] * 14, 2 * np.array(event.normal))

    def batches(self, poses: Poses, slides: Slides) -> list[Batch]:
        elapsed = min(poses.time - self._time, LONGEST_FRAME)
        if elapsed < -self._world.dt:  # The world has been restored to an earlier time.
            self._particles, self._marks, self._backfires = Particles(), SkidMarks(), {}
            self._time = poses.time
        elif elapsed >= EMIT_EVERY:
            self._time = poses.time
            self._marks.lay(slides, poses)
            self._raise_dust(slides, poses, elapsed)
            self._smoulder(poses, elapsed)
        self._backfires = {car: end for car, end in self._backfires.items() if end > poses.time}
        return [
            *self._marks.batches(poses.time),
            *self._particles.batches(poses.time),
            *self._flames.batches(poses, list(self._backfires)),
        ]

    def _explode(self, point: tuple[float, float, float], radius: float) -> None:
        for puff, count in (BLAST_SMOKE, 16), (FIREBALL, 18):
            self._particles.emit(
                puff, self._world.time, [point] * count, (0, 0, radius / 2), radius
            )
        self._particles.emit(SPARK, self._world.time, [point] * 24, (0, 0, radius), radius / 3)

    def _raise_dust(self, slides: Slides, poses: Poses, elapsed: float) -> None:
        for puff, shares in (TIRE_SMOKE, slides.burning), (DUST, slides.digging):
            if len(rows := self._drawn(shares, WHEEL_RATE * elapsed)):
                points, normals = slides.contacts(rows, poses)
                sizes = slides.wheels["radius"][rows] * (0.5 + 0.5 * shares[rows])
                carried = 0.3 * self._world.table(Body)["velocity"][slides.wheels.bodies[rows]]
                points += 0.5 * normals * sizes[:, None]
                self._particles.emit(puff, poses.time, points, carried, sizes)

    def _smoulder(self, poses: Poses, elapsed: float) -> None:
        health = self._health
        harm = (health["damage"] / health["full"] - SMOKES_FROM) / (1 - SMOKES_FROM)
        for puff, shares, height in (SOOT, harm, 0.7), (FIRE, 1.0 * health["wrecked"], 0.3):
            if len(rows := self._drawn(shares, WRECK_RATE * elapsed)):
                sizes = self._mortal["radius"][rows] * (0.3 + 0.4 * shares[rows])
                points = poses.positions[self._mortal.rows[rows]] + np.outer(sizes, (0, 0, height))
                self._particles.emit(puff, poses.time, points, size=sizes)

    def _drawn(self, shares: Floats, chance: float) -> Rows:
        """The sources that give off a puff in this frame."""
        active = np.flatnonzero(shares > 0)
        return active[self._random.random(len(active)) < chance * shares[active]]
