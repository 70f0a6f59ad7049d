import pytest

from jounce.main import main


def test_it_prints_the_figures_and_draws_the_curves(tmp_path, capsys):
    assert main(["tire", "touring", "--plot", str(tmp_path / "curves.png")]) == 0
    lines = {line[:36].strip(): line[36:].split() for line in capsys.readouterr().out.splitlines()}
    assert (lines["Load (N)"][1], lines["Peak friction, across"][1]) == ("4000", "0.98")
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["missing.tir"], "there is no file"),
        (["slik"], "did you mean `slick`"),
        (["slick", "--pressure", "2 kg"], "wrong kind of unit"),
        (["slick", "--pressure", "2.1"], "give its unit"),
    ],
)
def test_bad_input_gets_one_line(words, said, capsys):
    assert main(["tire", *words]) == 2
    assert said in capsys.readouterr().err
