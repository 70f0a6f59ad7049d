import json
import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import jounce
from jounce import tire_forces
from jounce.components import MagicFormula

REFERENCE = Path(__file__).parents[4] / "shared" / "reference" / "tires"
SMALL = """[MODEL]
FITTYP = {}
[COEFFICIENTS]
FNOMIN = 4000
UNLOADED_RADIUS = 0.3
NOMPRES = 2e5
PCX1 = 1.6
PDX1 = 1.2
PKX1 = 20
PPX3 = -0.5
PCY1 = 1.3
PDY1 = 0.9
PEY1 = -1
PKY1 = -15
PKY2 = 1
PKY6 = -0.8
PHY3 = 0.04
QCZ1 = 1
QDZ1 = 0.1
"""


@pytest.fixture
def small(tmp_path):
    def write(version=61, more=""):
        (tmp_path / "small.tir").write_text(SMALL.format(version) + more)
        return tmp_path / "small.tir"

    return write


@pytest.mark.skipif(not REFERENCE.is_dir(), reason=f"the real tire files are not in {REFERENCE}")
def test_real_files_give_the_forces_of_another_evaluator():
    for name, tire in json.loads((REFERENCE / "expected.json").read_text())["tires"].items():
        rows = np.array(tire["rows"]).T
        errors = abs(np.array(tire_forces(REFERENCE / name, *rows[:4])) - rows[4:]).max(axis=1)
        assert (errors / abs(rows[4:]).max(axis=1) < [1e-4, 1e-4, 0.02]).all(), name


@pytest.mark.parametrize("version", [6, 61])
def test_pure_slip_follows_the_formula_in_the_signs_of_iso(small, version):
    bx = 15 / (1.3 * 0.9) * math.tan(0.1)
    fy = -0.9 * 4000 * math.sin(1.3 * math.atan(2 * bx - math.atan(bx)))
    fx = 1.2 * 4000 * math.sin(1.6 * math.atan(20 / (1.6 * 1.2) * 0.1))
    assert tire_forces(small(version), 4000, 0.1, 0) == approx((fx, 0, 0))
    assert tire_forces(small(version), 4000, 0, 0.1) == approx((0, fy, -0.03 * fy * math.cos(0.1)))


def test_each_version_has_its_own_camber_thrust(small):
    thrusts = [tire_forces(small(version), 4000, 0, 0, 0.01)[1] for version in (6, 61)]
    assert thrusts == approx([-15 * 0.04 * 40, -0.8 * 40], rel=1e-3)


def test_each_slip_takes_from_the_other_force():
    fx, fy, _ = tire_forces("touring", 4000, [0.1, 0, 0.1], [0, 0.1, 0.1])
    assert 0.5 < fx[2] / fx[0] < 0.9 and 0.5 < fy[2] / fy[1] < 0.9


def test_pressure_and_scaling_factors_change_the_peak(small):
    def peak(source):
        return tire_forces(source, 4000, np.linspace(0.02, 0.3, 100), 0)[0].max() / 4000

    assert peak(small(more="INFLPRES = 2.4e5\nLMUX = 0.5")) == approx(1.2 * 0.9 * 0.5, rel=1e-3)
    formula = MagicFormula(file=small(), pressure="1.6 bar", grip_scale=0.8)
    assert peak(formula) == approx(1.2 * 1.1 * 0.8, rel=1e-3)


def test_arrays_are_broadcast_and_large_ones_give_the_same_bits():
    loads, angles = np.linspace(-1000, 8000, 280)[:, None], np.linspace(-1.5708, 1.5708, 250)
    forces = np.array(tire_forces(jounce.part(MagicFormula, "slick"), loads, 0.1, angles, 0.02))
    one = tire_forces("slick", loads[-1, 0], 0.1, angles[140], 0.02)

    assert forces.shape == (3, 280, 250) and np.isfinite(forces).all()
    assert not forces[:, 0].any()
    assert one == tuple(forces[:, -1, 140]) and type(one[0]) is float
    assert tire_forces("slick", [], 0, 0)[0].shape == (0,)


@pytest.mark.parametrize(
    ("point", "words"), [((math.nan, 0, 0), "`load`"), ((4000, 0, [0, 5]), "in radians")]
)
def test_a_bad_input_is_refused(point, words):
    with pytest.raises(ValueError, match=words):
        tire_forces("slick", *point)
