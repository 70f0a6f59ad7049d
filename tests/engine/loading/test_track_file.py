"""Track CSVs as spreadsheets and people save them."""

import pytest

from jounce import ContentError
from jounce.engine.loading import track_file

ROWS = "0,-1.5,2,6\n304.8,0,3,6\n"


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        ROWS.replace(",", ";"),
        ROWS.replace(",", "\t"),
        ROWS.replace("\n", ",,\r"),
        ROWS.replace("304.8", '"1000 ft"').replace("\n", " # A remark.\n"),
        f"Monza, Italy\n# Surveyed in 2019\n# x_m,y_m,w_tr_right_m,w_tr_left_m\n{ROWS}",
        "Left width,Right width,Y,X\n6,2,-1.5,0\n6,3,0,304.8",
        "n,x,y,z,right,left,note\n1,0,-1.5,9,2,6,start\n2,304.8,0,9,3,6",
        "x (ft),y [mm],right in m,left_cm\n0,-1500,2,600\n1000,0,3,6 m",
    ],
)
def test_a_track_as_people_save_it_gives_the_same_points(write, text):
    points = track_file.read(write(text, "my track.csv"))
    assert points == [pytest.approx(each) for each in ([0, -1.5, 2, 6], [304.8, 0, 3, 6])]


def test_columns_of_other_names_are_not_taken_for_widths(write):
    assert track_file.read(write("x,y,z,speed\n1,2,3,4", "t.csv")) == [[1, 2, 0, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n#N/A,1\n2,3", r":2:1: .*#N/A"),
        ("0,0\n#DIV/0!,#REF!\n2,3", r":2:1: .*#DIV/0!"),
        ("x,y\n0,5,1,5", r":2:1: .*decimal points"),
        ("x;y\n0,5;1,5", r":2:1: .*one decimal point"),
        ("x,y,width\n0,0,8", r":1:1: .*`right` and `left`"),
        ("x,y,droite,gauche\n0,0,3,4", r":1:1: .*`right` and `left`"),
        ("Lat,Lon\n45.6,9.3", r":1:1: .*x and y in metres"),
        (ROWS.encode("utf-16"), "save it as UTF-8"),
        ("1,2\n" * 200, "limit of 50 points"),
        ("\n" * 2000, "limit of 1,100 lines"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_ambiguous_or_too_long_is_refused(write, monkeypatch, text, message):
    monkeypatch.setattr(track_file, "MOST_POINTS", 50)
    with pytest.raises(ContentError, match=message):
        track_file.read(write(text, "t.csv"))
