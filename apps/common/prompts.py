"""What the player could do just now, to be shown beside its key."""

from collections.abc import Iterator

from jounce.apps.common import trailers
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.input.stick import CLIMB_OUT
from jounce.apps.common.key_uses import Uses, has_throttle, tool_uses
from jounce.apps.common.player import SEARCH_RADIUS, Player, title_of
from jounce.components import Body, Copter, Health, SelfRighting, Wing
from jounce.components.crew import Role
from jounce.components.foils import main_wing
from jounce.engine.math import UP

STOPPED = 1.5  # m/s. Any faster, and the player has other things in mind.
OVERTURNED = 0.5  # The cosine of the lean.
MOST_TOOLS = 4  # More keys would not fit the line. The list of keys has them all.
SAFE_HEIGHT = 10.0  # In wingspans.

Prompt = tuple[Action, str]

# What it takes to get anything moving, most needed first.
_BASICS = (
    (Action.FORWARD, Action.BACK),
    (Action.LEFT, Action.RIGHT),
    (Action.PITCH_UP, Action.PITCH_DOWN),
    (Action.ROLL_LEFT, Action.ROLL_RIGHT),
    (Action.RISE, Action.SINK),
    (Action.HANDBRAKE,),
)
_BRIEFLY = {
    Action.FORWARD.value: "drive",
    Action.BACK.value: "brake",
    Action.LEFT.value: "steer",
    Action.RIGHT.value: "steer",
}


def driving_prompts(player: Player, uses: Uses) -> list[tuple[tuple[Action, ...], str]]:
    """How to drive, given the uses of a player's keys. "Lean left" and "Lean right" are "lean"."""
    found: list[tuple[tuple[Action, ...], str]] = []
    briefly = {} if player.aims else _BRIEFLY
    is_grounded = Action.FLY in uses and not player.controls.fly
    # The handbrake's key is the one that climbs.
    idle = (
        (Action.RISE, Action.SINK) if is_grounded else (Action.HANDBRAKE,) * (Action.RISE in uses)
    )
    for actions in (each for each in _BASICS if each != idle):
        words = {e: briefly.get(uses[e], uses[e].lower()) for e in actions if e in uses}
        stems = {each.removesuffix(" left").removesuffix(" right") for each in words.values()}
        if len(stems) < len(words):
            found.append((actions, stems.pop()))
        else:
            found += [((action,), text) for action, text in words.items()]
    return found


def prompts(player: Player) -> list[Prompt]:
    """The actions that would be of use to a player now, each with the words to show for it."""
    if player.on_foot:
        return list(_on_foot(player))
    body = player.world.get(player.vehicle, Body)
    is_gunner = (player.has_turret and player.fires) if player.drives else player.aims
    found = [(Action.FIRE, "fire")] if is_gunner else []
    if player.has_sunk:
        return [(Action.RESET, "back to land")]
    if body.velocity.length() < 3 * STOPPED and player.drives:
        found += _towing(player)
    if player.drives and (wing := main_wing(player.world.parts(player.vehicle, Wing))):
        found += _flying(player, body, wing)
    if body.velocity.length() < STOPPED:
        found += _at_rest(player, body)
    return found


def _on_foot(player: Player) -> Iterator[Prompt]:
    world, nearest = player.world, player.nearest_vehicle()
    if nearest is None or nearest[0] > 0:
        return
    vehicle = nearest[1]
    if not (world.has(vehicle, Health) and world.get(vehicle, Health).wrecked):
        yield Action.BOARD, f"board {title_of(world, vehicle)}"


def _towing(player: Player) -> Iterator[Prompt]:
    candidate = trailers.nearest_trailer(player.world, player.vehicle)
    if candidate and candidate.gap <= candidate.reach:
        yield Action.HITCH, "couple"
    elif candidate and candidate.gap < SEARCH_RADIUS:
        yield Action.BACK, f"back up to the hitch, {candidate.gap:.1f} m"


def _flying(player: Player, body: Body, wing: Wing) -> Iterator[Prompt]:
    if wing.airspeed < 0.5 * wing.stall_speed:
        if body.velocity.length() < STOPPED and has_throttle(player):
            yield Action.FORWARD, "open the throttle"
    elif wing.stall > 0:
        yield Action.PITCH_DOWN, "lower the nose"
    elif wing.airspeed > 1.15 * wing.stall_speed and player.controls.throttle > 0.9:
        below = body.origin() - UP * (1.2 * body.stance.z)
        hit = player.world.cast(body.origin(), below - UP * (SAFE_HEIGHT * wing.span))
        if hit.entity and hit.point.z >= below.z:
            yield Action.PITCH_UP, "take off"
        elif hit.entity and wing.airspeed < CLIMB_OUT * wing.stall_speed:
            yield Action.PITCH_UP, "hold to climb"


def _at_rest(player: Player, body: Body) -> Iterator[Prompt]:
    world, vehicle = player.world, player.vehicle
    if body.orientation.up().z < OVERTURNED:
        can_roll = player.drives and world.has(vehicle, SelfRighting)
        yield (Action.FLIP, "roll back over") if can_roll else (Action.RESET, "stand upright")
    if player.drives and world.has(vehicle, Copter):
        yield (Action.RISE, "climb") if player.controls.fly else (Action.FLY, "fly")
    if player.drives:
        yield from [(action, use.lower()) for action, use in tool_uses(player).items()][:MOST_TOOLS]
    if player.drives and trailers.is_coupled(world, vehicle):
        yield Action.HITCH, "uncouple"
    if (seat := player.next_seat()) and seat.role != Role.PASSENGER:
        yield Action.SEAT, f"{seat.role.name.lower()}'s seat"
    if player.seat:
        yield Action.BOARD, "get out"
