"""Chooses the voices that a listener hears of a world. It needs no sound device."""

from collections.abc import Hashable, Iterator

import numpy as np

from jounce import components as c
from jounce.components.chassis.controls import Input
from jounce.components.combat import Blast, Destroyed, Fired
from jounce.components.foils import main_wing
from jounce.components.powertrain.boost import Backfire
from jounce.engine.audio.voices import Listener, Voice
from jounce.engine.ecs.records.record import Event
from jounce.engine.math import clamp
from jounce.engine.physics.collision_events import Collision
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.audio import samples
from jounce.systems.view.audio.engine_loops import recorded_voices
from jounce.systems.view.effects.tire_slip import TireSlips
from jounce.systems.view.vehicles.fleet import Fleet

MAX_VEHICLES = 4
MIN_GAIN = 0.012
GUN_SPEED = 150.0  # m/s. A faster shot cracks, and a slower one thumps.
TIP_SPEED = 250.0  # m/s, at which a propeller is at its loudest.
STALL_WARNING = 0.85  # Of the stall angle.
LOUDEST_IMPACT = 9.0  # m/s, by which a crash changes a body's speed.


def vehicle_loops(
    world: BaseWorld, fleet: Fleet, slips: TireSlips, listener: Listener
) -> dict[Hashable, Voice]:
    """The loops of the nearest vehicles that are running or moving, by vehicle and sample."""
    distances = np.linalg.norm(fleet.bodies["position"] - listener.position, axis=1)
    running = fleet.running()
    audible = np.flatnonzero(running | ~fleet.bodies["asleep"])
    loops: dict[Hashable, Voice] = {}
    for number in audible[np.argsort(distances[audible])[:MAX_VEHICLES]].tolist():
        body = world.get(int(fleet.entities[number]), c.Body)
        voices = [*_rolling(body, slips), *_tracks(world, body.entity), *_wash(world, body)]
        if running[number]:
            voices += [*_engine(world, body.entity), *_motors(world, body.entity)]
            voices += _rotors(world, body.entity)
            voices += _actuators(world, body.entity)
            voices += _foils(world, body.entity)
        for voice in voices:
            if voice.gain > MIN_GAIN:
                loops[body.entity, voice.sample] = voice.spatialised(
                    listener, body.position, body.velocity
                )
    return {key: voice for key, voice in loops.items() if voice.gain > MIN_GAIN}


def event_voice(world: BaseWorld, event: Event, listener: Listener) -> Voice | None:
    """The one-shot of an event, if it has one that is loud enough at the listener."""
    match event:
        case Blast():
            voice, place = Voice(samples.blast, 0.6 * event.radius), event.point
        case Fired() if event.velocity.length() > GUN_SPEED:
            voice, place = Voice(samples.blast, 3.0, 1.4), event.point
        case Fired():
            voice, place = Voice(samples.launch, 0.9), event.point
        case Backfire() | Destroyed() if world.has(event.vehicle, c.Body):
            wrecked, place = isinstance(event, Destroyed), world.get(event.vehicle, c.Body).position
            voice = Voice(samples.blast, 4.0, 0.8) if wrecked else Voice(samples.backfire, 0.9)
        case Collision() if world.has(event.a, c.Body):
            mass = min(
                world.get(e, c.Body).mass for e in (event.a, event.b) if world.has(e, c.Body)
            )
            gain = min(event.impulse / mass / LOUDEST_IMPACT, 1.0) * min(mass / 500, 1.0) ** 0.25
            voice = Voice(samples.impact, gain, clamp((1000 / mass) ** 0.15, 0.7, 2.5))
            place = event.point
        case _:
            return None
    heard = voice.spatialised(listener, place)
    return heard if heard.gain > MIN_GAIN else None


def _recordings(world: BaseWorld, vehicle: int) -> list[c.EngineSound]:
    return world.parts(vehicle, c.EngineSound) if len(world.table(c.EngineSound)) else []


def _engine(world: BaseWorld, vehicle: int) -> Iterator[Voice]:
    if not world.has(vehicle, c.Engine):
        return
    engine = world.get(vehicle, c.Engine)
    pitch, level = engine.rpm / samples.ENGINE_RPM, 0.4 + 0.35 * engine.rpm / engine.max_rpm
    if loops := _recordings(world, vehicle):
        yield from recorded_voices(loops, engine.rpm, engine.throttle)
    else:
        yield Voice(samples.engine_coasting, level * (0.7 - 0.4 * engine.throttle), pitch)
        yield Voice(samples.engine_pulling, level * (0.08 + 0.82 * engine.throttle), pitch)
    if world.has(vehicle, c.Turbo):
        spool = world.get(vehicle, c.Turbo).spool
        yield Voice(samples.turbo, 0.14 * spool, 0.5 + 0.8 * spool)
    if world.has(vehicle, c.Nitrous) and world.get(vehicle, c.Nitrous).burning:
        yield Voice(samples.gravel, 0.3, 3.0)


def _motors(world: BaseWorld, vehicle: int) -> Iterator[Voice]:
    """One whine for all of a vehicle's electric motors: by their speed, and louder under load."""
    if not world.has(vehicle, c.Drivetrain):
        return
    drivetrain, speeds, load = world.get(vehicle, c.Drivetrain), [], 0.0
    motors = world.parts(vehicle, c.ElectricMotor) if drivetrain.motors else []
    for motor in motors:
        free = abs(motor.rpm) / motor.max_rpm * samples.MOTOR_SPEED
        speeds.append(abs(motor.spin) * motor.radius if motor.turns_wheels else free)
        load = max(load, min(abs(motor.throttle), abs(motor.torque) / motor.max_torque * 3))
    if world.has(vehicle, c.DirectDrive):
        direct = world.get(vehicle, c.DirectDrive)
        speeds.append(abs(direct.spin) * drivetrain.radius)
        load = max(load, abs(direct.throttle) * bool(direct.torque))
    if motors and not world.has(vehicle, c.Engine) and (loops := _recordings(world, vehicle)):
        yield from recorded_voices(loops, max(abs(each.rpm) for each in motors), load)
    elif speeds:
        pitch = max(speeds) / samples.MOTOR_SPEED / world.get(vehicle, c.Chassis).proportion ** 0.5
        gain = (0.05 + 0.15 * load) * min(pitch * 2, 1.0) ** 0.5
        yield Voice(samples.motor, gain, clamp(pitch, 0.1, 4.0))


def _rotors(world: BaseWorld, vehicle: int) -> Iterator[Voice]:
    if world.has(vehicle, c.Copter) and world.get(vehicle, c.Copter).flying:
        demand = world.get(vehicle, c.Demand)
        effort = 0.12 * demand.rise + 0.08 * abs(demand.throttle)
        yield Voice(samples.rotor, 0.8 + effort, 1 + effort)
    if not len(world.table(c.Thruster)):
        return
    for thruster in world.children(vehicle, c.Thruster):
        effort = abs(thruster.thrust) / max(thruster.force, 1e-9)
        if thruster.rocket:
            yield Voice(samples.gravel, 0.7 * effort, 0.5)
        elif thruster.input != Input.NONE:
            yield Voice(samples.fan, 0.25 + 0.35 * effort, 0.7 + 0.7 * effort)


def _actuators(world: BaseWorld, vehicle: int) -> Iterator[Voice]:
    """One pump for all of a vehicle's actuators, by the share of its speed that the fastest has."""
    rams = world.parts(vehicle, c.Actuator) if len(world.table(c.Actuator)) else []
    share = max(
        (abs(world.get(each.entity, c.Joint).speed) / each.speed for each in rams), default=0
    )
    yield Voice(samples.pump, 0.25 * min(share, 1.0), 0.7 + 0.4 * min(share, 1.0))


def _tracks(world: BaseWorld, vehicle: int) -> Iterator[Voice]:
    """One clatter for all of a vehicle's tracks, by the speed of the fastest belt."""
    if len(world.table(c.Track)) and (tracks := world.children(vehicle, c.Track)):
        pace = max(abs(each.speed) for each in tracks) / samples.TRACK_SPEED
        pace /= world.get(vehicle, c.Chassis).proportion ** 0.5
        yield Voice(samples.track, 0.4 * min(2 * pace, 1.0), clamp(pace**0.6, 0.4, 2.5))


def _foils(world: BaseWorld, vehicle: int) -> Iterator[Voice]:
    """One drone for the propellers that are in air, by their spin; and a horn near the stall."""
    if len(world.table(c.Propeller)):
        dry = [each for each in world.parts(vehicle, c.Propeller) if not each.marine]
        if loudest := max(dry, key=lambda each: abs(each.spin) * each.diameter, default=None):
            spin = abs(loudest.spin)
            gain = 0.5 * min(spin * loudest.diameter / 2 / TIP_SPEED, 1.0) ** 1.5
            yield Voice(samples.fan, gain, clamp(spin / samples.FAN_SPIN, 0.2, 4.0))
    if len(world.table(c.Wing)) and (wing := main_wing(world.parts(vehicle, c.Wing))):
        is_near = wing.angle_of_attack > STALL_WARNING * wing.stall_angle
        yield Voice(samples.stall_horn, 0.25 * (is_near and wing.airspeed > wing.stall_speed / 2))


def _rolling(body: c.Body, slips: TireSlips) -> Iterator[Voice]:
    rows = slips.wheels.array
    own, speed = rows["body"] == body.entity, min(body.velocity.length() / 60, 1.0)
    paved, loose = (float(rows[name][own].max(initial=0)) for name in ("paved", "loose"))
    yield Voice(samples.wind, 0.5 * speed, 0.7 + speed)
    yield Voice(samples.squeal, 0.45 * paved, 1.1 - 0.2 * paved)
    yield Voice(samples.gravel, 0.5 * loose, 0.8 + speed)


def _wash(world: BaseWorld, body: c.Body) -> Iterator[Voice]:
    if world.has(body.entity, c.Buoyancy) and world.get(body.entity, c.Buoyancy).displacement:
        speed = min(body.velocity.length() / 20, 1.0)
        yield Voice(samples.wash, 0.04 + 0.4 * speed, 0.6 + 0.6 * speed)
