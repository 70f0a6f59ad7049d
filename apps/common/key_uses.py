"""What each key does in what the player now controls, going by its components."""

from __future__ import annotations

from jounce import World
from jounce import components as c
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.player import Player
from jounce.components import Input
from jounce.components.chassis.chassis import Style
from jounce.components.chassis.visual import Finish
from jounce.components.foils import main_wing
from jounce.engine.ecs.records.component import Component
from jounce.engine.math import UP, Vec3
from jounce.engine.physics.assembly import rest_pose
from jounce.engine.runtime.world import mounts_of

Uses = dict[Action, str]

# The actions that give an input its positive and its negative values.
_ACTIONS = {
    Input.THROTTLE: (Action.FORWARD, Action.BACK),
    Input.STEER: (Action.LEFT, Action.RIGHT),
    Input.STRAFE: (Action.STRAFE_LEFT, Action.STRAFE_RIGHT),
    Input.RISE: (Action.RISE, Action.SINK),
    Input.PITCH: (Action.PITCH_UP, Action.PITCH_DOWN),
    Input.ROLL: (Action.ROLL_LEFT, Action.ROLL_RIGHT),
    Input.AUX1: (Action.AUX1_UP, Action.AUX1_DOWN),
    Input.AUX2: (Action.AUX2_UP, Action.AUX2_DOWN),
    Input.HANDBRAKE: (Action.HANDBRAKE,),
    Input.NITROUS: (Action.NITROUS,),
    Input.FIRE: (Action.FIRE,),
    Input.FLY: (Action.FLY,),
}
_MOTIONS = Input.THROTTLE, Input.STEER, Input.STRAFE, Input.PITCH, Input.ROLL
_WAYS = ("forward", "back"), ("left", "right"), ("up", "down")


def key_uses(player: Player) -> Uses:
    """The actions that do something to a player or their vehicle, each with what it does."""
    uses = _plain(Action.RESET, Action.RESTART)
    if player.on_foot:
        uses |= _plain(*_ACTIONS[Input.STEER], *_ACTIONS[Input.STRAFE])
        walking = {Action.FORWARD: "Walk", Action.BACK: "Walk back", Action.RISE: "Jump"}
        return uses | walking | {Action.BOARD: "Get in"}
    if player.seat:
        uses[Action.BOARD] = "Get out"
    if player.next_seat():
        uses |= _plain(Action.SEAT)
    if player.fires:
        uses |= _plain(Action.FIRE)
    if player.drives:
        return uses | _part_uses(player) | _equipment(player) | tool_uses(player) | _motion(player)
    if player.aims:
        uses |= _named(Input.THROTTLE, "Aim up", "Aim down")
        uses |= _named(Input.STEER, "Aim left", "Aim right")
    return uses


def tool_uses(player: Player) -> Uses:
    """The keys of a driver's turret, and of each actuator that does not steer."""
    world = player.world
    uses: Uses = {}
    if player.has_turret:
        for each in world.parts(player.vehicle, c.Aiming):
            labels = _movements(world, player.vehicle, each.entity)
            if any(label.endswith("left") for label in labels):
                uses |= _named(Input.AUX2, *_of(world, each.entity, "left", "right"))
            else:
                uses |= _named(Input.AUX1, *_of(world, each.entity, "up", "down"))
    for ram in reversed(world.parts(player.vehicle, c.Actuator)):  # The first one names the key.
        if ram.input in _ACTIONS and ram.input != Input.STEER:
            uses |= _named(ram.input, *_movements(world, player.vehicle, ram.entity))
    return uses


def has_throttle(player: Player) -> bool:
    """Whether the throttle works a motor or a fan."""
    motors = c.Engine, c.ElectricMotor, c.DirectDrive, c.Copter
    return _has(player, *motors) or Input.THROTTLE in _inputs(player, c.Thruster)


def _motion(player: Player) -> Uses:
    """The keys that drive, steer and fly a vehicle."""
    world, vehicle = player.world, player.vehicle
    uses: Uses = {}
    is_aircraft, brakes = main_wing(world.parts(vehicle, c.Wing)), _has(player, c.Brake)
    if has_throttle(player) and is_aircraft:
        uses |= _named(Input.THROTTLE, "More throttle", "Less throttle" + ", brake" * brakes)
    elif has_throttle(player):
        uses |= _plain(*_ACTIONS[Input.THROTTLE])
    elif brakes:
        uses[Action.BACK] = "Brake"
    steering = c.Steering, c.SkidSteer, c.Turning, c.Copter, c.FlightController
    if _has(player, c.Rider):
        uses |= _named(Input.STEER, "Lean left", "Lean right")
    elif Input.STEER in _inputs(player, c.Wing) and (is_aircraft or not _has(player, c.Steering)):
        uses |= _named(Input.STEER, "Rudder left", "Rudder right")
    elif (
        _has(player, *steering)
        or Input.STEER in _inputs(player, c.Actuator)
        or any(each.max_swivel for each in world.parts(vehicle, c.Propeller))
        or any(each.vectoring for each in world.parts(vehicle, c.ElectricMotor))
    ):
        uses |= _plain(*_ACTIONS[Input.STEER])
    if _has(player, c.Copter):
        uses |= _plain(Action.FLY, *_ACTIONS[Input.STRAFE]) | _named(Input.RISE, "Climb", "Descend")
    if _has(player, c.FlightController):
        uses |= _plain(*_ACTIONS[Input.PITCH], *_ACTIONS[Input.ROLL])
        uses |= _named(Input.THROTTLE, "Climb", "Descend") | _named(Input.RISE, "Climb", "Descend")
    return uses


def _equipment(player: Player) -> Uses:
    world, vehicle = player.world, player.vehicle
    gearboxes, bodies = world.parts(vehicle, c.Gearbox), world.parts(vehicle, c.Bodywork)
    shifts = any(each.top_gear() > 1 or not each.automatic for each in gearboxes)
    holds = any(each.torque for each in world.parts(vehicle, c.Handbrake))
    has_lamps = any(each.style != Style.NONE for each in bodies)
    has_lamps |= any(each.finish == Finish.HEADLIGHT for each in world.parts(vehicle, c.Visual))
    offered = {
        Action.HANDBRAKE: holds and not player.lifts,
        Action.NITROUS: _has(player, c.Nitrous),
        Action.SHIFT_DOWN: shifts,
        Action.SHIFT_UP: shifts,
        Action.LIGHTS: has_lamps or _has(player, c.Headlight, c.Model),
        Action.HITCH: _has(player, c.Hitch),
        Action.FLIP: _has(player, c.SelfRighting),
    }
    return _plain(*(action for action, works in offered.items() if works))


def _part_uses(player: Player) -> Uses:
    """The keys of fans and flaps. On a spare control, one goes by its entity's name."""
    world, vehicle = player.world, player.vehicle
    uses: Uses = {}
    driven = [each for each in world.parts(vehicle, c.Propeller) if each.input != Input.THROTTLE]
    parts: list[c.Thruster | c.Wing | c.Propeller] = [
        *world.parts(vehicle, c.Thruster),
        *world.parts(vehicle, c.Wing),
        *driven,
    ]
    for part in parts:
        if part.input in _MOTIONS:
            uses |= _plain(*_ACTIONS[part.input])
        elif part.input in _ACTIONS:
            uses |= _named(part.input, *_of(world, part.entity, "on", "in reverse"))
    return uses


def _movements(world: World, vehicle: int, entity: int) -> list[str]:
    """An actuator's name, with the way that it goes for a positive input and for a negative."""
    if world.has(entity, c.Rope):
        return _of(world, entity, "in", "out")
    turn = rest_pose(world.get(entity, c.Mount), mounts_of(world), vehicle).rotation
    if world.has(entity, c.Slider):
        way = turn.rotate(world.get(entity, c.Slider).axis)
    else:  # The way that its nose swings, or else its top.
        axis = turn.rotate(world.get(entity, c.Hinge).axis).unit()
        way = Vec3(0.0, axis.z, 0.0) if abs(axis.z) > 0.7 else axis.cross(UP)
    along, words = max(zip(way, _WAYS, strict=True), key=lambda each: abs(each[0]))
    return _of(world, entity, *(words if along > 0 else words[::-1]))


def _of(world: World, entity: int, *ways: str) -> list[str]:
    name = world.get(entity, c.Mount).name.partition(".")[0].replace("_", " ") or "tool"
    return [f"{name.capitalize()} {way}" for way in ways]


def _has(player: Player, *kinds: type[Component]) -> bool:
    return any(player.world.parts(player.vehicle, kind) for kind in kinds)


def _inputs(player: Player, *kinds: type[c.Thruster | c.Actuator | c.Wing]) -> set[Input]:
    return {each.input for kind in kinds for each in player.world.parts(player.vehicle, kind)}


def _plain(*actions: Action) -> Uses:
    return {action: action.value for action in actions}


def _named(input: Input, *labels: str) -> Uses:
    return dict(zip(_ACTIONS[input], labels, strict=False))
