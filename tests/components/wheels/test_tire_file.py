import re

import pytest
from pytest import approx

import jounce
from jounce import ContentError, tire_forces
from jounce.components import MagicFormula
from jounce.engine.assets import files
from jounce.engine.assets.bundle import Bundle
from rigs import drive, start, variant

TEXT = (files.STOCK / "parts/magic_formula/touring.tir").read_text("utf-8")
POINT = 5000, 0.04, 0.05, 0.03


def changed(text=TEXT, **values):
    """A file with other values for some keys. None drops a key, and a new one goes at the end."""
    for key, value in values.items():
        line = "" if value is None else f"{key} = {value}\n"
        text, count = re.subn(rf"(?m)^{key} = .*\n", line, text)
        text += line * (not count)
    return text


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "own.tir").write_bytes(text.encode(encoding))
        return tmp_path / "own.tir"

    return write


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT.replace("\n", "\r\n"), "utf-8-sig"),
        (TEXT.lower().replace(" = ", "\t=\t").replace("\n", " $ größer = 1\n"), "latin-1"),
        (TEXT.replace("'", '"') + "! PDY1 = 3\n[SHAPE]\n{radial width}\n 1.0 0.0\n1 .4\n", "ascii"),
        (TEXT + "[VENDOR]\nLENGTH = 3\nNAME = 'A = B'\nfree text\nPDY1 = 0.980\nPEX2 =\n", "ascii"),
        (changed(PDY1="+9.8D-001", FITTYP="62.0", PHY3=5, LGAY=0), "ascii"),
    ],
)
def test_files_as_people_save_them_read_alike(write, text, encoding):
    assert tire_forces(write(text, encoding), *POINT) == tire_forces("touring", *POINT)


def test_other_units_are_converted(write):
    text = changed(
        LENGTH="'mm'",
        FORCE="'kN'",
        ANGLE="'Degrees'",
        FNOMIN=4,
        UNLOADED_RADIUS=335,
        VERTICAL_STIFFNESS=0.22,
        CAMMAX=9,
        NOMPRES=230e-6,
        INFLPRES=230e-6,
    )
    formula = MagicFormula(file=write(text), pressure="2.3 bar")
    assert tire_forces(formula, *POINT) == approx(tire_forces("touring", *POINT))
    assert (formula.file.vertical_stiffness, formula.file.cammax) == approx((220e3, 0.15708), 1e-5)


@pytest.mark.parametrize(
    ("values", "version", "is_right"),
    [
        ({"FITTYP": 6, "TYRESIDE": "'Right'"}, 5, True),
        ({"FITTYP": None, "PROPERTY_FILE_FORMAT": "'PAC2002'", "USE_MODE": -14}, 5, True),
        ({"FITTYP": 5, "PROPERTY_FILE_FORMAT": "'PAC2002'", "TYRESIDE": "'UNKNOWN'"}, 5, False),
        ({"PROPERTY_FILE_FORMAT": "'MF-TYRE'"}, 6, False),
    ],
)
def test_the_model_section_gives_the_version_and_the_side(write, values, version, is_right):
    file = MagicFormula(file=write(changed(**values))).file
    assert (file.version, file.is_right) == (version, is_right)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (changed(FITTYP=5), ":14:1: `file`: FITTYP 5 is not supported"),
        (changed(FITTYP=None, PROPERTY_FILE_FORMAT="'PAC89'"), "`PAC89` is not supported"),
        (changed(PROPERTY_FILE_FORMAT="'PAC_MC'"), "`PAC_MC` is not supported"),
        (changed(PDY1=None, FNOMIN=""), "lacks `FNOMIN`, `PDY1`"),
        (changed(PDY1="0,98"), "`PDY1`: `0,98` has a comma"),
        (changed(PDY1="nan"), "`PDY1`: expected a finite number"),
        (changed(FNOMIN=-4000), "`FNOMIN` cannot be -4000"),
        (changed(LMUY=0), "`LMUY` cannot be 0"),
        (changed(LENGTH="'cubit'"), ":8:1: `file`: unknown unit of length `cubit`"),
        (TEXT + "PDY1 = 2\n", "`PDY1` has another value on line"),
        (TEXT + "PEX2 0.3\n", "expected `PEX2 = value`"),
        ("", "no Magic Formula tire file"),
    ],
)
def test_a_bad_file_is_refused_by_name(write, text, words):
    with pytest.raises(ContentError, match=re.escape(words)):
        MagicFormula(file=write(text))


@pytest.mark.parametrize("kind", ["MagicFormula", "Tire"])
def test_a_file_that_is_named_as_a_part_gets_the_remedy(kind):
    with pytest.raises(ContentError, match=re.escape("as in `{file: van.tir}`")):
        jounce.World().spawn(variant(front={kind: "van.tir"}))


def test_a_scaled_vehicle_has_a_tire_to_scale():
    world, car = start(variant(front={"MagicFormula": "touring"}) | {"scale": 0.5})
    fx, fy, mz = tire_forces(world.children(car, MagicFormula)[0], POINT[0] / 8, *POINT[1:])
    assert (fx * 8, fy * 8, mz * 16) == approx(tire_forces("touring", *POINT))


def test_a_file_travels_with_its_vehicle_and_is_read_again_when_it_changes(write, tmp_path):
    path, vehicle = write(TEXT), tmp_path / "car.yaml"
    vehicle.write_text(
        "extends: sedan\nchildren: {rear: {components: [MagicFormula: {file: own.tir}]}}"
    )
    bundle = Bundle.of(lambda: jounce.World().spawn(vehicle))
    world, car = start(vehicle)
    write(changed(PDY1=0.5))
    world.reload(car, vehicle)
    drive(world, car, 0.1)
    assert world.children(car, MagicFormula)[0].file.pdy1 == 0.5

    path.unlink()
    with bundle.in_use():
        world, car = start(vehicle)
    assert world.children(car, MagicFormula)[0].file.pdy1 == 0.98
