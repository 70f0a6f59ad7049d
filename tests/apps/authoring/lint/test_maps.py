"""The lint rules for roads and maps."""

import pytest
from osm import grid
from xodr import road, save, tag

from jounce.main import main


def test_a_bare_limit_and_mixed_sides_are_warned_of(tmp_path, capsys):
    path = tmp_path / "town.yaml"
    path.write_text("""extends: flat
children:
  a: {components: [Road: {points: [[0, 0], [90, 0]], speed_limit: 50, left_hand: true}]}
  b: {components: [Road: {points: [[0, 0], [0, 90]], speed_limit: 150 km/h}]}
""")
    main(["check", str(path)])
    bare, mixed = [each for each in "".join(capsys.readouterr()).splitlines() if "warning:" in each]
    assert "town.yaml:3" in bare and "180 km/h" in bare
    assert "town.yaml:4" in mixed and "`left_hand`" in mixed


def checked(path, capsys):
    main(["check", str(path)])
    return "".join(capsys.readouterr())


@pytest.mark.parametrize(("height", "is_low"), [(3, True), (6, False), (1, False)])
def test_a_road_that_passes_too_low_over_another_is_warned_of(tmp_path, capsys, height, is_low):
    path = tmp_path / "town.yaml"
    path.write_text(f"""children:
  ground: {{position: [0, 0, 1], components: [Plane]}}
  street: {{components: [Road: {{points: [[-50, 0], [50, 0]]}}]}}
  over: {{position: [10, 0, {height}], components: [Road: {{points: [[0, -40, 0], [0, 40, 0]]}}]}}
""")
    said = checked(path, capsys)
    assert "a valid level" in said and said.count("warning:") == is_low
    assert ("town.yaml:4" in said and "2 m above `street` at (10, 0)" in said) == is_low


@pytest.mark.parametrize(
    ("name", "advice"), [("town.xml", "ends in .xodr or"), ("town.osm.pbf", "XML, not PBF")]
)
def test_a_map_with_the_wrong_suffix_is_told_so(tmp_path, capsys, name, advice):
    assert advice in checked(grid(2).save(tmp_path / name), capsys)


def test_a_link_to_a_missing_road_names_both(tmp_path, capsys):
    link = tag("link", tag("successor", elementType="road", elementId=33, contactPoint="start"))
    said = checked(save(tmp_path, road(2, link)), capsys)
    assert "from road `2` to road `33`, which is missing" in said and said.count("warning:") == 1
