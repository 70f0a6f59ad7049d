"""Random mixes of the stock components."""

from jounce import components
from jounce.engine.assets.blueprints.parts import writable
from rigs import thing

ON_ROOT = """Engine Turbo AntiLag Supercharger Nitrous DirectDrive Differential Downforce
    SelfRighting Governor AntiLock TractionControl StabilityControl AutoHandbrake
    CorneringResistance Drift DriftPush DriftStraightening Turning Stabilizer Copter Wobble
    Health Autopilot Thruster ElectricMotor Battery TorqueConverter CVT"""
ON_AXLE = """Steering SteeringServo Brake AntiRollBar CorneringCurves SpinSlip Tire Suspension
    ElectricMotor"""
ON_CHILD = "Sensor SensorFan Thruster Seat Launcher Hitch AddOn Collider"


def some(chance, names, share):
    """Some of the named components, with a few numbers up to three times off their defaults."""
    mix = {}
    for name in (name for name in names.split() if chance.random() < share):
        kind = getattr(components, name)
        defaults = {field: kind.fields[field].default for field in writable(kind)}
        numbers = [(f, value) for f, value in defaults.items() if type(value) is float]
        mix[name] = {
            f: v * 3 ** chance.uniform(-1, 1) for f, v in numbers if chance.random() < 0.08
        }
    return mix


def vehicle(chance):
    root, children = some(chance, ON_ROOT, 0.2), {}
    powered = not {"Engine", "Turbo", "DirectDrive", "ElectricMotor"}.isdisjoint(root)
    for axle in range(chance.randrange(4)):
        wheel = {"radius": chance.uniform(0.2, 0.7), "driven": powered and chance.random() < 0.7}
        place = (1.5 - 1.4 * axle, chance.uniform(0.5, 1.1), -0.5)
        children[f"axle{axle}"] = thing(place, Wheel=wheel, **some(chance, ON_AXLE, 0.4))
        children[f"axle{axle}"]["mirror"] = chance.random() < 0.9
    for child in range(chance.randrange(5)):
        parts = some(chance, ON_CHILD, 0.2)
        if chance.random() < 0.4:
            parts |= {"Sensor": {"direction": [0, 0, -1.5]}, "Thruster": {}}
        children[f"part{child}"] = thing([chance.uniform(-1, 1) for _ in range(3)], **parts)
    chassis = {"mass": 100 * 50 ** chance.random()}
    return {
        **thing(Chassis=chassis, **root),
        "children": children,
        "scale": chance.choice([1, 1, 0.3, 2]),
    }
