"""The lint rules for roads' traffic."""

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
