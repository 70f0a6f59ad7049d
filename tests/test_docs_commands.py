"""The manual's commands work.

A page's `sh` blocks run in order in one folder, and then the whole commands in its prose. Games are
cut short, servers stay on loopback, and `test-drive` takes only its first test. What installs or
times jounce takes minutes, so it only gets as far as its arguments: .ci/run does the installing.
"""

import argparse
import contextlib
import csv
import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import xodr

import jounce
import tasks
from jounce.apps.cli import windows
from jounce.apps.cli.commands import test_drive
from jounce.apps.proving.ground import ProvingGround
from jounce.apps.proving.manoeuvres import ride
from jounce.apps.proving.results import Results
from jounce.apps.proving.sweep import grid
from jounce.apps.proving.sweep.job import pack_job
from jounce.engine.assets.bundle import Bundle
from jounce.engine.runtime.world import loader_of
from jounce.main import main
from manual import PAGES, ROOT, TUTORIAL, blocks, save, spans, title

PROGRAMS = "jounce", "python", "make", "pip", "dask"
LOOPBACK = ["--host", "127.0.0.1"]
# It has no drive, which makes a sweep of it short.
MY_CAR = """
components: [Chassis: {mass: 1000, size: [4, 1.7, 1.1]}]
children:
  front: {position: [1.2, 0.75, -0.45], mirror: true, components: [Wheel]}
  rear: {position: [-1.2, 0.75, -0.45], mirror: true, components: [Wheel]}
"""
# What a reader would put for each placeholder.
FILLED = {
    "VEHICLE": "sedan",
    "FILE…": "sedan",
    "KIND": "car",
    "FILE": "mine",
    "TASK": "lint",
    "N": "1",
}
# Prose that names a flag, and the title of a format.
NO_COMMANDS = {"jounce run --field", "jounce snapshot"}


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    for span in spans(page):
        program, *rest = span.split()
        only_names_one = program == "jounce" and len(rest) == 1
        if program in PROGRAMS and rest and not only_names_one and span not in NO_COMMANDS:
            lines.append(span)
    if page in TUTORIAL:  # test_docs_tutorial.py runs the rest.
        return [line for line in lines if line.startswith("pip ")]
    return lines


class Parsed(Exception):
    """A script has accepted its arguments."""


class Terminal:
    """Has a method for each program, which takes its arguments."""

    def __init__(self, page, monkeypatch, stack):
        self.page, self.monkeypatch, self.stack, self.filled = (
            page,
            monkeypatch,
            stack,
            dict(FILLED),
        )

    def enter(self, line):
        line = re.sub(r"(?<= )\[([^]]*)\]", r"\1", line).replace(" ...", "")  # Optional words.
        program, *words = shlex.split(line.partition(" > ")[0], comments=True)
        getattr(self, program)(*(self.filled.get(word, word) for word in words))

    def jounce(self, command, *words):
        if command == "serve" and "INVITE" in self.page.read_text("utf-8"):
            server = self._start("jounce", command, *words, *LOOPBACK, "--port", "0")
            self.filled["INVITE"] = server.stdout.readline().split()[-1]
            return
        brief = ["--seconds", "0.1"] * (command in ("play", "--level", "serve", "join"))
        assert main([command, *words, *brief]) == 0
        if command == "sweep":
            rows = list(csv.DictReader(Path("out.csv").read_text("utf-8").splitlines()))
            assert len(rows) > 1 and all(row["ride_frequency_hz"] for row in rows)

    def dask(self, role, *words):
        quiet = "--no-dashboard", "--dashboard-address", "127.0.0.1:0", *LOOPBACK
        if role == "worker":
            self._start("dask", role, *words, *quiet, "--nworkers", "1", "--no-nanny")
            return
        scheduler = self._start("dask", role, *words, *quiet, "--port", "0", log=subprocess.STDOUT)
        announced = next(line for line in scheduler.stdout if "Scheduler at:" in line)
        self.filled["tcp://HOST:8786"] = announced.split()[-1]

    def python(self, script, *words):
        def parse_and_stop(parser, *arguments, parse=argparse.ArgumentParser.parse_args):
            parse(parser, *arguments)
            raise Parsed

        path = ROOT / script
        if not words:
            compile(path.read_bytes(), path, "exec")
            return
        with self.monkeypatch.context() as patch, pytest.raises(Parsed):
            patch.setattr(argparse.ArgumentParser, "parse_args", parse_and_stop)
            patch.setattr(sys, "argv", [str(path), *words])
            runpy.run_path(str(path), run_name="__main__")

    def make(self, target, *settings):
        makefile = (ROOT / "Makefile").read_text("utf-8")
        assert target in tasks.TASKS and re.search(rf"\b{target}\b", makefile)
        assert all(f"$({each.partition('=')[0]})" in makefile for each in settings)

    def pip(self, verb, *words):
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        wheel = rf"dist/jounce-{jounce.__version__}-[\w-]+\.whl"
        wanted = re.fullmatch(rf"(?:\.|{wheel})(?:\[(.*)\])?", words[-1])
        assert verb in ("install", "wheel") and wanted
        assert {*re.findall(r"\w+", wanted[1] or "")} <= project["optional-dependencies"].keys()

    def _start(self, *words, log=subprocess.DEVNULL):
        command = [sys.executable, "-m", *words]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process


def first_test_only(vehicle, plugins, gravity):
    ground = ProvingGround(vehicle, plugins, gravity)
    results = Results(ground.title)
    if ground.is_supported:
        ride.measure_ride(ground, results)
    return results


@pytest.mark.parametrize("page", [*filter(commands, PAGES)], ids=title)
def test_the_commands_of_a_page_work(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JOUNCE_DATA", str(tmp_path))
    monkeypatch.setattr(windows, "has_display", lambda: False)
    monkeypatch.setattr(test_drive, "run_test_drive", first_test_only)
    Path("my_car.yaml").write_text(MY_CAR)
    Path("town.xodr").write_text(xodr.document(*xodr.fork()))
    paths = save(page)
    for name in re.findall(r"Save it as `(.*?)`", page.read_text("utf-8")):
        paths.pop(0).rename(name)
    with contextlib.ExitStack() as stack:
        terminal = Terminal(page, monkeypatch, stack)
        for line in commands(page):
            print("$", line)
            terminal.enter(line)


def test_each_example_of_vary_gives_variants_that_load_and_differ(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wet.yaml").write_text("grip: 0.5")
    page = (ROOT / "docs/guide/test-drives.md").read_text("utf-8")
    table = page.split("| `--vary` |")[1].split("\n\n")[0]
    wishes = [shlex.split(each)[0] for each in re.findall(r"`([^`]+)`", table)]
    assert len(wishes) >= 7
    for wish in wishes:
        world = jounce.World()
        axes = grid.axes([wish], loader_of(world).spec("sedan"), world)
        states = set()
        with Bundle(pack_job("sedan", axes, [])["files"]).in_use():
            for changes in grid.variants(axes):
                world = jounce.World()
                world.spawn(grid.apply_changes("sedan", changes))
                states.add(world.snapshot())
        assert len(states) == 2, wish


def test_each_flag_in_the_prose_is_one_that_its_command_takes(capsys):
    def flags(*command):
        with pytest.raises(SystemExit):
            main([*command, "--help"])
        return capsys.readouterr().out

    names = re.search(r"\{(.*?)\}", flags())[1].split(",")
    taken = {name: {*re.findall(r"--[\w-]+", flags(name))} for name in names}
    scripts = ROOT / "examples/learn_to_race.py", *ROOT.glob("tools/*.py")
    others = {each for path in scripts for each in re.findall(r"--[\w-]+", path.read_text("utf-8"))}
    for span in (span.removeprefix("jounce ") for page in PAGES for span in spans(page)):
        first = span.split()[0]
        if first in taken or first.startswith("--"):
            known = taken.get(first) or others.union(*taken.values())
            assert {*re.findall(r"--[\w-]+", span)} <= known, span
