"""Replays and network play as people start them: real commands, in real processes."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from jounce.main import main

JOUNCE = [sys.executable, "-m", "jounce.main"]


def jounce(*words):
    return subprocess.run([*JOUNCE, *map(str, words)], capture_output=True, text=True, timeout=240)


@pytest.mark.slow
def test_a_game_is_served_joined_recorded_verified_and_played_back(tmp_path):
    tape, picture, own = tmp_path / "game.replay", tmp_path / "end.png", tmp_path / "my van.yaml"
    own.write_text("{name: Van, extends: hatchback}")
    level = tmp_path / "level.yaml"
    pit = "{position: [0, 0, -9], components: [Heightfield: {heights: pit.npy}]}"
    level.write_text(f"extends: flat\nchildren:\n  pit: {pit}")
    np.save(tmp_path / "pit.npy", np.random.default_rng(0).random((300, 300)))
    words = ["serve", "--level", level, "--seconds", "200", "--vehicle", own, "--record", tape]
    with subprocess.Popen([*JOUNCE, *map(str, words)], stdout=subprocess.PIPE, text=True) as server:
        try:
            command, join, invite = server.stdout.readline().split()
            host, secret, fingerprint = invite.split("/")
            refused = jounce(join, f"{host}/{secret[::-1]}/{fingerprint}", "--headless")
            joined = jounce(
                join, invite, "my van", "--headless", "--seconds", 2, "--screenshot", picture
            )
            log = server.stdout.readline() + server.stdout.readline()
        finally:
            server.terminate()
        log += server.stdout.read()

    assert (command, host.partition(":")[0]) == ("jounce", "127.0.0.1")
    assert refused.returncode == 2 and "secret in the invite is wrong" in refused.stderr
    assert joined.returncode == 0 and joined.stdout.startswith("Van: played for 2.")
    assert "Downloading the level, of 0.7 MB" in joined.stderr
    assert "Player 1 has joined\nPlayer 1 has gone: left" in log and server.returncode == 0
    assert len(set(Image.open(picture).tobytes())) > 100
    assert "come out the same" in jounce("replay", tape, "--verify").stdout


def test_play_records_and_replay_shows_any_moment(tmp_path, capsys):
    tape, picture = tmp_path / "drive", tmp_path / "moment.png"
    assert (
        main(["play", "--level", "flat", "--headless", "--seconds", "3", "--record", str(tape)])
        == 0
    )
    assert main(["replay", str(tape), "--verify"]) == 0
    assert "All 360 steps (3.0 s) come out the same" in capsys.readouterr().out
    shown = jounce(
        "replay", tape, "--headless", "--start", 1, "--seconds", 0.5, "--screenshot", picture
    )
    assert shown.stdout == "Played to 1.5 s of 3.0 s.\n" and Image.open(picture).size == (1280, 720)


def test_bad_input_is_one_line(tmp_path, capsys):
    (tmp_path / "notes").write_text("not a replay")
    for words, message in (
        (["replay", tmp_path / "notes"], "notes: this is not a jounce replay"),
        (["replay", tmp_path / "nothing"], "there is no file"),
        (["join", "127.0.0.1:4000"], "not a whole invite"),
        (["join", f"127.0.0.1:9/{'0' * 32}/{'0' * 64}", "my.yaml"], "cannot bring a file"),
        (["serve", "--address", "host:4433"], "with no port"),
        (["serve", "--mode", "race", "--level", "flat"], "closed `Road`"),
        (["serve", "--level", "flat", "--vehicle", "crate"], "cannot be driven"),
    ):
        assert main(list(map(str, words))) == 2
        error = capsys.readouterr().err
        assert message in error.splitlines()[-1] and "Traceback" not in error
