"""A whole test drive: each manoeuvre that suits the vehicle, in turn."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from jounce.apps.console.plugins import Plugin
from jounce.apps.proving.ground import ProvingGround
from jounce.apps.proving.manoeuvres import (
    bike,
    boating,
    cornering,
    craft,
    flight,
    haulage,
    lane_change,
    obstacles,
    ride,
    straight_line,
)
from jounce.apps.proving.manoeuvres.both_directions import BothDirections
from jounce.apps.proving.results import Results
from jounce.engine.assets.blueprints.loader import Source


def run_test_drive(
    vehicle: Source, plugins: Iterable[Plugin] = (), gravity: float | None = None
) -> Results:
    """Test a stock vehicle, a file or a dict. The same vehicle always gives the same figures."""
    plugins = list(plugins)
    ground = ProvingGround(vehicle, plugins, gravity)
    results = Results(ground.title or ("" if isinstance(vehicle, Mapping) else Path(vehicle).stem))
    if ground.wing:
        flight.measure_airplane(ground, results, ground.wing)
        return results
    if ground.is_multirotor:
        flight.measure_multirotor(ground, results)
        return results
    if bike.is_bike(ground) and not ground.has_rider:  # It cannot stand, or start.
        bike.measure_bike(ground, results, 0.0)
        return results
    if ground.floats:
        boating.measure_boat(ground, results)
        if not (ground.is_supported or ground.flies):
            return results
    if ground.is_supported and not ground.has_kingpin:  # On its legs, it does not ride.
        ride.measure_ride(ground, results)
    top_speed = straight_line.measure_acceleration(ground, results)
    if top_speed:
        straight_line.measure_braking(ground, results, top_speed)
    if top_speed and ground.is_supported:
        straight_line.measure_gradeability(ground, results)
    if top_speed and ground.is_supported and ground.has_tracks:
        obstacles.measure_obstacles(ground, results)
    if top_speed and ground.is_supported and ground.steers:
        _cornering(ground, results, top_speed)
    if bike.is_bike(ground):
        bike.measure_bike(ground, results, top_speed)
    elif ground.flies:
        _about_turn(ground, results, craft.measure_flight(ground, results))
        if not ground.is_supported:
            results.record(top_speed_kmh=results.figures["flight_speed_kmh"])
    elif not ground.steers:
        _about_turn(ground, results, top_speed)
    if ground.is_supported and ground.lifts:
        haulage.measure_lift(ground, results)
    if ground.is_supported:
        _towing(ground, results, vehicle, plugins)
    return results


def _towing(
    ground: ProvingGround, results: Results, vehicle: Source, plugins: list[Plugin]
) -> None:
    """Try a semitrailer behind the stock tractor, or a tractor before the stock semitrailer."""
    scale = ground.chassis.proportion
    if ground.has_kingpin:
        tractor = ProvingGround({"extends": "semi", "scale": scale}, plugins, ground.gravity)
        haulage.measure_towing(tractor, results, vehicle)
    elif ground.has_fifth_wheel:
        haulage.measure_towing(ground, results, {"extends": "semi_trailer", "scale": scale})


def _about_turn(ground: ProvingGround, results: Results, top_speed: float) -> None:
    BothDirections(ground, results).run("about_turn_s", craft.measure_about_turn, top_speed)


def _cornering(ground: ProvingGround, results: Results, top_speed: float) -> None:
    directions = BothDirections(ground, results)
    tightest = directions.run("turning_circle_m", cornering.measure_turning_circle, top_speed)
    if tightest is None:
        results.notes.append("It does not answer its steering.")
    elif grip := directions.run("skid_pad_g", cornering.measure_skid_pad, top_speed, tightest):
        directions.run("yaw_response_s", cornering.measure_step_steer, top_speed, grip)
        if directions.differ:
            directions.run("lane_change_kmh", lane_change.measure_lane_change, top_speed, grip)
        else:  # This manoeuvre takes the longest, and its mirror image would tell nothing new.
            lane_change.measure_lane_change(ground, results, top_speed, grip)
