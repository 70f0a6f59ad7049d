"""The file of a `Scenery`, as people save it."""

import pytest

import jounce
from jounce.components import Ornament, Scenery


@pytest.fixture
def scenery(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "things.csv").write_text(text, encoding, newline="")
        return Scenery(items=tmp_path / "things.csv")

    return read


def test_a_spreadsheets_file_is_read_as_a_plain_one_is(scenery):
    plain = scenery("shape,x,y,scale,color\noak,1.5,2,2,red\nlamp_post,3,4\n")
    saved = 'Shape;X;Y;Scale;Color;\r\n"Oak";1,5;2;2;#ff0000;\r\n;;;;;\r\nlamp post; 3;4;;;\r\n'
    assert (
        scenery(saved, "utf-8-sig").items.rows.array.tobytes() == plain.items.rows.array.tobytes()
    )
    oak, post = plain.items.rows
    assert (oak.shape, oak.size, oak.color) == (Ornament.OAK, (12.8, 12.8, 14), (1, 0, 0))
    assert post.position == (3, 4, 0)


@pytest.mark.parametrize(
    "text",
    [
        "# Trees\ncolor,shape,x,y\n#ff0000,oak,1,2\n# red,oak,3,4\n#note",
        'Color;shape;x;y\n"#ff0000";oak;1;2',
        "z\tcolor\tshape\tx\ty\n\t#ff0000\toak\t1\t2\n#0\tred\toak\t3\t4",
    ],
)
def test_a_colour_that_begins_a_row_is_no_comment(scenery, text):
    [oak] = scenery(text).items.rows
    assert (oak.position, oak.color) == ((1, 2, 0), (1, 0, 0))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a heading"),
        ("shape,x\noak,1", "no column `y`"),
        ("shape,x,y,colour\n", "unknown column `colour`.*color"),
        ("shape,x,y,x\n", "two columns `x`"),
        ("# Trees\nshape,x,y\noak,1,2\npnie,1,2", ":4.*pine"),
        ("shape,x,y\noak,1,nan", ":2.*`y`: expected a number"),
        ("shape,x,y\noak,1", ":2.*`y`: it cannot be empty"),
        ("shape,x,y,scale\noak,1,2,0", "above 0"),
        ("shape,x,y\noak,1,5,2", "more cells"),
        ('shape,x,y\noak,"1,200",2', ":2.*`x`.*thousands or decimals"),
        ("shape;x;y\noak;1.5;2\noak;1;2,5", ":3.*`y`.*thousands or decimals"),
        ("color,shape,x,y\n#ff000,oak,1,2", ":2.*`color`"),
        ("x,y,shape\n#N/A,2,oak", ":2.*`x`: expected a number"),
        ('shape,x,y\n"oak,1,2', "cannot read"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(scenery, text, message):
    with pytest.raises(jounce.ContentError, match=message):
        scenery(text)
