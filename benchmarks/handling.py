"""Replays a reference model's steering tests, and prints how far jounce's response is from it.

    python benchmarks/handling.py FOLDER [--plot docs/images/handling.png]

FOLDER holds a CAR.json for each car, and its traces as CAR_TEST.csv. Those in no_camber/ are
of tires that make no force from camber.
"""

import argparse
import json
import math
import tempfile
from pathlib import Path

import numpy as np

import jounce
from jounce.components import Body, Controls

RATE = 120
SETTLE = 1.0  # Seconds of straight running before a trace begins.
# The reference's tire parameters for camber, which its cars share. It applies these coefficients,
# which are for ISO's axes, in SAE's. So its camber thrust is away from the lean.
CAMBER = {"PHY3": -0.031415, "PVY3": 0.32931, "PDY3": -2.8821}


def tire_file(car, has_camber, cornering_scale):
    """The text of a property file for the reference's tire, whose forces go with the load."""
    tire, far = car["tyre"], 1000  # Far below the load of peak stiffness, that is linear in load.
    values = {
        "FITTYP": 6,
        "FNOMIN": car["total_mass_kg"] * 9.81 / 4,
        "UNLOADED_RADIUS": car["wheel_radius_m"],
        "VERTICAL_STIFFNESS": car["tyre_vertical_stiffness_n_m"],
        "PCX1": tire["longitudinal_shape_factor_c"],
        "PDX1": tire["peak_longitudinal_friction"],
        "PEX1": tire["longitudinal_curvature_factor_e"],
        "PKX1": tire["longitudinal_slip_stiffness_per_load"],
        "PCY1": tire["lateral_shape_factor_c"],
        "PDY1": tire["peak_lateral_friction"],
        "PEY1": tire["lateral_curvature_factor_e"],
        "PKY1": -tire["cornering_stiffness_per_load_1_rad"] * far / 2,
        "PKY2": far,
        "LKY": cornering_scale,
        **(CAMBER if has_camber else {}),
    }
    return "".join(f"{key} = {value}\n" for key, value in values.items())


def vehicle(car, has_camber, folder):
    """The one mapping from a car's published figures to a vehicle. Nothing in it is fitted.

    It writes each axle's tire file into a folder.
    """
    sprung, whole, radius = car["sprung_mass_kg"], car["total_mass_kg"], car["wheel_radius_m"]
    height, wheelbase = car["sprung_cg_height_m"], car["wheelbase_m"]
    places = {
        "front": car["a_sprung_cg_to_front_axle_m"],
        "rear": -car["b_sprung_cg_to_rear_axle_m"],
    }
    axles, wheels_yaw_inertia, wheels_moment = {}, 0.0, 0.0
    for end, x in places.items():
        track, unsprung = car[f"track_{end}_m"], car[f"unsprung_mass_{end}_axle_kg"]
        gain, share = car[f"camber_per_suspension_travel_{end}_rad_m"], 1 - abs(x) / wheelbase
        wheels_yaw_inertia += unsprung * (x**2 + track**2 / 4)
        wheels_moment += unsprung * x
        # The reference shares side force as if all its mass were at the sprung mass's centre. So
        # ours is put there, and the tires keep the stiffness that the true load would give them.
        loading = (sprung * share + unsprung) / (whole * share)
        path = folder / f"{end}.tir"
        path.write_text(tire_file(car, has_camber, loading), "utf-8")
        # A beam passes its own overturning moment straight to the tires. Independent links pass
        # only what their camber gain gives, and a higher roll centre passes the rest.
        bypass = unsprung * radius * (1 + gain * track / 2) / (sprung * share)
        parts = {
            "Wheel": {
                "radius": radius,
                "mass": unsprung / 2,
                "inertia": car["wheel_spin_inertia_kg_m2"],
            },
            "Suspension": {
                "stiffness": car[f"spring_rate_{end}_per_wheel_n_m"],
                "damping": car[f"damper_rate_{end}_per_wheel_n_s_m"],
            },
            "Alignment": {
                "roll_center": car[f"roll_axis_height_{end}_m"] + bypass,
                "camber_curve": [[-0.2, -0.2 * gain], [0.2, 0.2 * gain]],
            },
            "MagicFormula": {"file": str(path)},
            # The reference's tire rolls freely, and its force has no lag.
            "Tire": {"rolling_resistance": 0, "side_tread_stiffness": 1e8},
        }
        if bar := car[f"aux_roll_stiffness_{end}_nm_rad"]:
            parts["AntiRollBar"] = {"stiffness": bar / track**2}
        if end == "front":  # The reference turns both wheels by the same angle.
            parts["Steering"] = {"max_angle": f"{car['max_steer_rad']} rad", "ackermann": 0}
        axles[end] = {
            "position": [x, track / 2, radius - height],
            "mirror": True,
            "components": [{name: fields} for name, fields in parts.items()],
        }
    chassis = {
        "mass": sprung,
        "center_of_mass": [-wheels_moment / sprung, 0, 0],
        "size": [car["length_m"], car["width_m"], height / 2],  # Only a collider; it stays clear.
        "inertia": [
            car["sprung_roll_inertia_kg_m2"],
            car["sprung_pitch_inertia_kg_m2"],
            car["yaw_inertia_kg_m2"] - wheels_yaw_inertia,  # The figure is the whole car's.
        ],
        "drag_area": 0,
    }
    return {"components": [{"Chassis": chassis}], "children": axles}


def replay(car, trace, has_camber):
    """The yaw rate and the roll at each of a trace's times, coasting, with its steering."""
    world = jounce.World("flat", rate=RATE, sleep=False)
    with tempfile.TemporaryDirectory() as folder:
        source = vehicle(car, has_camber, Path(folder))
        entity = world.spawn(source, velocity=(float(trace["speed_m_s"][0]), 0, 0))
    body, controls = world.get(entity, Body), world.get(entity, Controls)
    world.step(round(SETTLE * RATE))
    times = trace["time_s"][0] + np.arange(math.ceil(np.ptp(trace["time_s"]) * RATE) + 1) / RATE
    yaw_rates, rolls = [0.0], [0.0]
    for angle in np.interp(times[1:], trace["time_s"], trace["steer_rad"]):
        controls.steer = angle / car["max_steer_rad"]
        world.step()
        yaw_rates.append(body.angular_velocity.z)
        rolls.append(math.asin(body.orientation.left().z))
    return {
        "yaw_rate_rad_s": np.interp(trace["time_s"], times, yaw_rates),
        "roll_rad": np.interp(trace["time_s"], times, rolls),
    }


def error_percent(ours, reference):
    """RMS, as a share of the reference's peak."""
    return round(100 * math.sqrt(np.mean((ours - reference) ** 2)) / abs(reference).max(), 2)


def compare(folder):
    """Yields each trace's name, the trace, and our response."""
    for path in [*sorted(folder.glob("*.csv")), *sorted(folder.glob("no_camber/*.csv"))]:
        cars = [each for each in folder.glob("*.json") if path.stem.startswith(f"{each.stem}_")]
        if not cars:
            raise ValueError(f"{path}: no CAR.json in {folder} has a name that begins this one's")
        car = json.loads(max(cars, key=lambda each: len(each.stem)).read_text("utf-8-sig"))
        trace = np.genfromtxt(path, delimiter=",", names=True, encoding="utf-8-sig")
        name = path.relative_to(folder).with_suffix("").as_posix()
        yield name, trace, replay(car, trace, has_camber=path.parent == folder)


def plot(runs, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(2.4 * len(runs), 5), layout="constrained")
    grid = figure.subplots(2, len(runs), sharex="col", sharey="row", squeeze=False)
    rows = {"yaw_rate_rad_s": "yaw rate (°/s)", "roll_rad": "roll (°)"}
    for column, (name, trace, ours) in zip(grid.T, runs, strict=True):
        for axes, key in zip(column, rows, strict=True):
            time = trace["time_s"]
            axes.plot(
                time, np.degrees(trace[key]), color="0.7", linewidth=4, label="reference model"
            )
            axes.plot(time, np.degrees(ours[key]), color="#c8372d", linewidth=1.3, label="jounce")
            error = f"error {error_percent(ours[key], trace[key]):.1f} %"
            axes.text(0.97, 0.04, error, transform=axes.transAxes, ha="right")
        column[0].set_title(name, fontsize=10)
        column[1].set_xlabel("time (s)")
    for axes, label in zip(grid[:, 0], rows.values(), strict=True):
        axes.set_ylabel(label)
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    figure.savefig(path, dpi=90)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="holds CAR.json and CAR_TEST.csv")
    parser.add_argument("--plot", type=Path, help="draw both responses into this image")
    arguments = parser.parse_args()
    try:
        runs = list(compare(arguments.folder))
    except KeyError as error:
        parser.error(f"a car's JSON lacks {error}")
    except (OSError, ValueError, jounce.ContentError) as error:
        parser.error(str(error))
    if not runs:
        parser.error(f"there are no traces in {arguments.folder}")
    for name, trace, ours in runs:
        yaw_rate, roll = (error_percent(ours[key], trace[key]) for key in ours)
        line = {"trace": name, "yaw_rate_error_percent": yaw_rate, "roll_error_percent": roll}
        print(json.dumps(line))
    if arguments.plot:
        plot([run for run in runs if "/" not in run[0]] or runs, arguments.plot)


if __name__ == "__main__":
    main()
