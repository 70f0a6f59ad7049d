"""Decides when smoke, dust, fire and skid marks appear, from the world's events and state."""

from jounce.components import Body, Health, Wheel
from jounce.components.combat import Blast, Destroyed, Fired
from jounce.components.powertrain.boost import Backfire
from jounce.engine.compiler.routines import BoundRoutine, routine
from jounce.engine.ecs.dice import Dice
from jounce.engine.ecs.records.record import Event, Service
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import UP, ZERO, Vec3
from jounce.engine.physics.collision_events import Collision
from jounce.engine.render.instances import Batch
from jounce.engine.runtime.world import BaseWorld, snapshotter_of
from jounce.systems.view.effects.flames import BackfireFlash, Backfires, flame_instances
from jounce.systems.view.effects.particles import (
    DUST,
    FIRE,
    FIREBALL,
    MIST,
    PARTICLE_MESH,
    SOOT,
    SPARK,
    TIRE_SMOKE,
    Particles,
    update_particles,
)
from jounce.systems.view.effects.requests import emit_kind
from jounce.systems.view.effects.skid_marks import SkidMarks
from jounce.systems.view.effects.tire_slip import TireSlips
from jounce.systems.view.effects.water import Waters
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet

WHEEL_RATE, WRECK_RATE = 28.0, 14.0  # Particles a second, at most.
SMOKES_FROM = 0.6  # The share of its health that something has lost.
SPARKS_FROM = 3.0  # m/s, by which a crash changes a body's speed.
WET = 0.3  # The wetness from which tires throw up mist.
MIST_SPEED, MIST_RANGE = 25.0, 60.0  # m/s for the most mist; m from the eye for any.
BACKFIRE_TIME = 0.12  # s
LONGEST_FRAME = 0.1  # s
EMIT_EVERY = 0.03  # s. No source emits more than one particle in that time.


class EmissionInterval(Service):
    """The time since the emitters last ran."""

    elapsed: float


class Effects:
    """All of a world's visual effects: particles, skid marks, flames and water."""

    def __init__(self, world: BaseWorld) -> None:
        self._world, self._time, self._interval = world, world.time, EmissionInterval()
        self.particles, self._marks, self._backfires = Particles(), SkidMarks(), Backfires()
        self.waters = Waters(world, self.particles)
        self._update_particles = BoundRoutine(
            update_particles, snapshotter_of(world).store, self.particles
        )

    def rebuild(self, fleet: Fleet, slips: TireSlips) -> None:
        """Bind to the vehicles. Call it before the first frame, and after a `Scene` rebuilds."""
        self._flames = flame_instances(self._world, fleet, self._backfires)
        services = self._interval, self.particles, self._marks, slips
        self._run_emitters = BoundRoutine(
            run_emitters, snapshotter_of(self._world).store, *services
        )

    def on_event(self, event: Event) -> None:
        """Start an event's effect, if it has one: a flash, an explosion or sparks."""
        world, emit, now = self._world, self.particles.emit, self._world.time
        match event:
            case Backfire():
                self._backfires.flashes.append(
                    BackfireFlash(vehicle=event.vehicle, until=now + BACKFIRE_TIME)
                )
            case Blast():
                self._explode(event.point, event.radius)
            case Destroyed() if world.has(event.vehicle, Body):
                body = world.get(event.vehicle, Body)
                self._explode(body.position, 2.5 * body.radius)
            case Fired():
                emit(FIREBALL, 3, now, event.point, event.velocity * 0.3, 1.5)
            case Collision() if world.has(event.a, Body):
                if event.impulse > SPARKS_FROM * max(world.get(event.a, Body).mass, 300):
                    emit(SPARK, 14, now, event.point, event.normal * 2, 1.0)

    def batches(self, poses: Poses) -> list[Batch]:
        """Advance the effects to the frame's time, and return what to draw."""
        elapsed = min(poses.time - self._time, LONGEST_FRAME)
        if elapsed < -self._world.dt:  # The world has been restored to an earlier time.
            self._time, self.particles.emitted, self._marks.count = poses.time, 0, 0
            self._backfires.flashes.clear()
        elif elapsed >= EMIT_EVERY:
            self._time, self._interval.elapsed = poses.time, elapsed
            self._run_emitters(poses)
        self.particles.gravity = self._world.gravity
        self._update_particles(poses)
        particles = PARTICLE_MESH, self.particles.drawn.array
        return [*self._marks.batches(poses.time), particles, *self._flames.batches(poses)]

    def _explode(self, point: Vec3, radius: float) -> None:
        emit_kind(self.particles, "explosion", self._world.time, point, radius)


@routine
def run_emitters(
    interval: EmissionInterval,
    particles: Particles,
    marks: SkidMarks,
    slips: TireSlips,
    poses: Poses,
    bodies: Lookup[Body],
    wheels: Lookup[Wheel],
    healths: Lookup[Health],
) -> None:
    """Make sliding tires smoke or raise dust and leave marks, and damaged things smoke or burn."""
    time, dice = poses.time, Dice(seed=int(poses.time * 1e6))
    for slip in slips.wheels:
        wheel, share = wheels[slip.wheel], slip.paved + slip.loose  # One of them is 0.
        marks.extend(slip, wheel, time)
        if poses.wetness > WET:
            # A wet tire throws up mist by its speed, and neither smokes nor raises dust.
            share = poses.wetness * min(abs(wheel.spin) * wheel.radius / MIST_SPEED, 1.0) ** 2
            is_near = wheel.load > 0 and (slip.point - poses.eye).length() < MIST_RANGE
            if is_near and dice.roll() < 0.5 * WHEEL_RATE * interval.elapsed * share:
                carried = bodies[slip.body].velocity * 0.6
                particles.emit(MIST, 1, time, slip.point + slip.normal * 0.1, carried, wheel.radius)
        elif dice.roll() < WHEEL_RATE * interval.elapsed * share:
            style, size = TIRE_SMOKE if slip.paved else DUST, wheel.radius * (0.5 + 0.5 * share)
            point = slip.point + slip.normal * (size / 2)
            particles.emit(style, 1, time, point, bodies[slip.body].velocity * 0.3, size)
    for health in healths.values():
        smoking = (health.damage / health.full - SMOKES_FROM) / (1 - SMOKES_FROM)
        for style, share, height in (SOOT, smoking, 0.7), (FIRE, 1.0 * health.wrecked, 0.3):
            if dice.roll() < WRECK_RATE * interval.elapsed * share:
                body = bodies[health.entity]
                size = body.radius * (0.3 + 0.4 * share)
                point = poses.position(body) + UP * (size * height)
                particles.emit(style, 1, time, point, ZERO, size)
