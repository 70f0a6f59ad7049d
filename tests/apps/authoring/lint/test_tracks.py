"""`jounce check` finds stray points and jitter in a track file."""

import math

import numpy as np
import pytest

TURNS = np.linspace(0, math.tau, 200, endpoint=False)
OVAL = np.column_stack([300 * np.cos(TURNS), 150 * np.sin(TURNS)])
JITTER = np.random.default_rng(0).normal(0, 0.4, OVAL.shape)


@pytest.fixture
def said(write, command):
    def check(points, heading="x,y"):
        rows = points[:, ::-1] / (111_229, 71_207) + (50.33, 6.94) if "lat" in heading else points
        write("\n".join([heading, *(f"{a},{b}" for a, b in rows)]), "t.csv")
        status, _, lines = command("check", write("components: [Road: {points: t.csv}]"))
        assert status == 0, lines
        return lines

    return check


@pytest.mark.parametrize("heading", ["x,y", "lat,lon"])
@pytest.mark.parametrize("count", [1, 3])
def test_stray_points_are_named_by_their_first_line(said, heading, count):
    points = OVAL.copy()
    points[50 : 50 + count, 1] += 220
    (line,) = said(points, heading)
    assert "t.csv:52:1: warning: the line leaps 220 m off" in line


def test_jitter_is_pointed_out_where_it_stays_in_the_road(said):
    (line,) = said(OVAL + JITTER)
    assert "jitter by about 0.4" in line
    assert not said(OVAL + JITTER, "lat,lon")


def test_sparse_points_and_long_straights_are_no_fault(said):
    assert not said(OVAL) and not said(OVAL[::20]) and not said(OVAL[abs(OVAL[:, 0]) > 200])
    assert not said(np.vstack([OVAL[:30], OVAL[50], OVAL[70:]]))


@pytest.mark.parametrize(("bank", "warnings"), [(20, 1), (-20, 0)])
def test_a_bank_that_leans_out_of_its_bend_is_pointed_out(write, command, bank, warnings):
    points = ", ".join(f"[{x:.2f}, {y:.2f}, 3, {bank} deg]" for x, y in OVAL[::10])
    status, _, lines = command("check", write(f"components: [Road: {{points: [{points}]}}]"))
    assert (status, len(lines)) == (0, warnings)
    assert all("negative angle" in line for line in lines)
