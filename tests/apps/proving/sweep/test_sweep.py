import csv
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import types
from pathlib import Path

import pytest

import jounce
from jounce.apps.console import outputs
from jounce.apps.proving.results import KEYS
from jounce.apps.proving.sweep import executors

ROOT = Path(jounce.__file__).parent
PROJECT = {  # It does not steer, which makes its test drive short.
    "car.yaml": """
extends: base/van.yaml
components: [Engine: {torque_file: base/engine.ini}, Governor: {speed: 40 km/h}, Anchor]
children: {front: {components: [Steering: {max_angle: 0}]}}
""",
    "base/engine.ini": "[engine]\ntorque-curve = 900, 120\ntorque-curve = 6000, 120\n",
    "wet.yaml": "extends: sport\ngrip: 0.3",
    "mooring.py": "PULL = 600.0",
    "harbour/rules.py": "from . import dues",
    "harbour/dues.py": "MOST = 1",
    "anchor.py": """
from jounce import Component, Phase, param, system
from jounce.components import Body
from mooring import PULL

class Anchor(Component):
    count: float = param(0.0, doc="Dragged behind.")

@system(Phase.FORCES)
def drag_anchor(anchor: Anchor, body: Body) -> None:
    body.force -= body.velocity * (anchor.count * PULL)

@system(Phase.SETUP)
def inspect(anchor: Anchor) -> None:
    if anchor.count > 0:  # The sweep's own process never gets here.
        import harbour.rules, os
        if anchor.count > harbour.rules.dues.MOST:
            os._exit(9)

def plugin(world):
    world.register(Anchor)
    world.add_system(inspect)
    world.add_system(drag_anchor)
""",
}


def rows(path="out.csv"):
    return list(csv.DictReader(Path(path).read_text("utf-8").splitlines()))


@pytest.fixture
def scheduler(tmp_path_factory):
    """The address and the process of a scheduler on loopback, which has two workers."""
    folder = tmp_path_factory.mktemp("cluster")
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", "scheduler.json"]
    shared += ["--dashboard-address", "127.0.0.1:0"]
    roles = [["scheduler", "--port", "0"], *[["worker", "--no-nanny", "--nthreads", "2"]] * 2]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *role, *shared], cwd=folder)
        for role in roles
    ]
    try:
        from distributed import Client

        with Client(scheduler_file=str(folder / "scheduler.json"), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address, processes[0]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_a_cluster_without_the_files_gives_the_same_rows_as_this_machine(
    jounce_command, scheduler, monkeypatch
):
    project = Path("project").resolve()
    for folder in "base", "harbour":
        (project / folder).mkdir(parents=True)
    for name, text in PROJECT.items():
        (project / name).write_text(text)
    for name in ("van.yaml", "van.glb"):
        shutil.copy(ROOT / "examples" / name, project / "base")
    line = ["sweep", "project/car.yaml", "--plugin", "project/anchor.py"]
    line += ["--vary", "Anchor.count=0,2,1", "--vary", "front.Tire=project/wet.yaml,gone.yaml"]
    assert jounce_command(*line, "--csv", "here.csv", "--jobs", "1")[0] == 0

    connect = executors.connect
    monkeypatch.setattr(executors, "connect", lambda to: shutil.rmtree(project) or connect(to))
    assert jounce_command(*line, "--csv", "there.csv", "--scheduler", scheduler[0])[0] == 0
    free, gone, dead, _, anchored, _ = there = rows("there.csv")
    assert there == rows("here.csv")
    assert [bool(row["error"]) for row in there] == [False, True, True, True, False, True]
    assert "died, with status 9" in dead["error"]
    assert 5 < float(free["steepest_hill_deg"]) < 12  # About half the weight, on a grip of 0.3.
    assert float(anchored["top_speed_kmh"]) < float(free["top_speed_kmh"])
    assert "no file `gone.yaml`" in gone["error"]


@pytest.mark.slow
def test_a_lost_scheduler_costs_only_the_unfinished_rows(jounce_command, scheduler, monkeypatch):
    address, process = scheduler
    monkeypatch.setattr(outputs.Output, "append", lambda *_: process.kill())  # At the second row.
    vary = "Chassis.mass=" + ",".join(map(str, range(500, 560)))
    line = "sweep", "copter", "--vary", vary, "--csv", "out.csv", "--scheduler", address
    status, _, complaints = jounce_command(*line)
    assert (status, complaints[-1]) == (2, "the connection to the scheduler was lost")
    assert 2 <= len(rows()) < 60
    assert not any(row["error"] for row in rows())


def test_a_row_has_the_figures_of_a_test_drive_and_a_failure_is_a_row_too(jounce_command):
    vary = "--vary", "Chassis.mass=700,=1+1,1.4 t"
    status, out, _ = jounce_command("sweep", "copter", *vary, "--csv", "out.csv", "--jobs", "1")
    (driven,) = json.loads(jounce_command("test-drive", "copter", "--json")[1])
    stock, failed, heavy = rows()
    assert status == 0
    assert list(stock) == ["Chassis.mass", *driven, "error"]
    assert [float(stock[key]) if stock[key] else None for key in KEYS] == [driven[k] for k in KEYS]
    assert float(heavy["climb_rate_m_per_s"]) < float(stock["climb_rate_m_per_s"])
    assert (failed["Chassis.mass"], failed["top_speed_kmh"]) == ("'=1+1", "")
    assert "expected a finite number" in failed["error"]
    assert "1.4 t" in out


def test_what_a_plugin_prints_stays_out_of_the_result(jounce_command):
    Path("talker.py").write_text("print('hello')\ndef plugin(world):\n    print('hello')")
    line = "sweep trailer --plugin talker.py --vary Chassis.mass=900 --jobs 1"
    status, out, complaints = jounce_command(*line.split())
    assert status == 0 and "900" in out
    assert "hello" not in out and "hello" in complaints


@pytest.fixture
def cluster():
    """A scheduler and one worker, on loopback and in this process."""
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **local) as running:
        yield running


@pytest.mark.parametrize("joins_late", [False, True])
def test_a_worker_with_another_version_is_refused(jounce_command, cluster, monkeypatch, joins_late):
    checks = iter([lambda client: None] * joins_late + [executors._check_versions])
    monkeypatch.setattr(executors, "_check_versions", lambda client: next(checks)(client))
    monkeypatch.setattr(executors, "jounce", types.SimpleNamespace(__version__="99.0"))
    line = f"sweep copter --vary scale=1 --csv out.csv --scheduler {cluster.scheduler_address}"
    status, _, complaints = jounce_command(*line.split())
    assert status == 2 and not Path("out.csv").exists()
    assert f"has jounce {jounce.__version__}, and this is jounce 99.0" in complaints[-1]


def test_it_says_when_no_worker_is_left_and_goes_on_with_the_next(
    jounce_command, cluster, monkeypatch
):
    said = []
    monkeypatch.setattr(outputs.Output, "append", lambda *_: said or cluster.scale(0))
    monkeypatch.setattr(executors, "complain", lambda line: (said.append(line), cluster.scale(1)))
    line = "sweep copter --vary Chassis.mass=500,510,520,530,540,550,560 --csv out.csv --scheduler"
    assert jounce_command(*line.split(), cluster.scheduler_address)[0] == 0
    assert "no worker left" in said[0]
    assert [row["error"] for row in rows()] == [""] * 7


@pytest.mark.skipif(os.name != "posix", reason="signals")
def test_a_killed_sweep_leaves_no_worker_even_in_the_middle_of_a_variant(tmp_path):
    (tmp_path / "stuck.py").write_text("""
import time
from jounce import Phase, system

@system(Phase.REACT, compiled=False)
def wait(dt: float) -> None:
    print("stuck", flush=True)
    time.sleep(60)

def plugin(world):
    world.add_system(wait)
""")
    line = "-m jounce sweep copter --plugin stuck.py --vary scale=1"
    with subprocess.Popen(
        [sys.executable, *line.split()], cwd=tmp_path, stderr=subprocess.PIPE
    ) as sweep:
        assert b"stuck\n" in sweep.stderr
        sweep.kill()
        sweep.communicate(timeout=20)  # The pipe stays open for as long as a worker lives.


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="signals")
def test_an_interrupted_sweep_keeps_its_rows_even_from_a_checkout_of_another_name(tmp_path):
    checkout = tmp_path / "some-checkout"
    shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "tests", "build", "docs"))
    (checkout / "content/vehicles/only_here.yaml").write_text("extends: copter")
    masses = ",".join(map(str, range(500, 560)))
    line = ["sweep", "only_here", "--vary", f"Chassis.mass={masses}", "--jobs", "2"]
    out = tmp_path / "out.csv"
    with subprocess.Popen(
        [sys.executable, checkout / "main.py", *line, "--csv", out],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as sweep:
        for _ in range(3000):
            if sweep.poll() is not None or (out.exists() and len(rows(out)) >= 2):
                break
            time.sleep(0.05)
        os.killpg(sweep.pid, signal.SIGINT)  # As Ctrl-C does, it reaches the workers too.
        complaints = sweep.communicate(timeout=60)[1].decode()
    assert sweep.returncode == 130
    assert "Traceback" not in complaints
    assert f"Tested {len(rows(out))} of 60" in complaints
    assert 2 <= len(rows(out)) < 60
    assert all(row["top_speed_kmh"] for row in rows(out))


@pytest.mark.parametrize("listening", [False, True], ids=["closed", "silent"])
def test_a_scheduler_that_does_not_answer_is_refused(jounce_command, monkeypatch, listening):
    monkeypatch.setattr(executors, "CONNECTING", 0.2)
    Path("out.csv").write_text("old")
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
        address = f"127.0.0.1:{port.getsockname()[1]}"
        line = f"sweep copter --vary scale=1 --csv out.csv --scheduler {address}"
        status, _, (complaint,) = jounce_command(*line.split())
    assert (status, Path("out.csv").read_text()) == (2, "old")
    assert "cannot reach a scheduler" in complaint


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("--vary Chassis.mas=1 --csv out.csv", "did you mean `mass`"),
        ("--vary scale=1 --csv car.yaml", "one of this command's inputs"),
        ("--vary scale=1 --scheduler 127.0.0.1:1", 'pip install ".[cluster]"'),
        ("--vary scale=0,-1 --jobs 1", "every variant failed"),
    ],
)
def test_bad_input_exits_2_and_leaves_the_files_alone(jounce_command, monkeypatch, line, advice):
    monkeypatch.setitem(sys.modules, "distributed", None)
    Path("car.yaml").write_text("extends: copter")
    status, _, complaints = jounce_command("sweep", "car.yaml", *line.split())
    assert status == 2
    assert advice in complaints[-1]
    assert [path.read_text() for path in Path().iterdir()] == ["extends: copter"]


def test_only_formulas_are_defused():
    cells = ["-15 deg", "-1e-3", -2.5, None, "-2+3", "@SUM(A1)", " =1"]
    assert outputs.csv_lines([cells]) == b"-15 deg,-1e-3,-2.5,,'-2+3,'@SUM(A1),' =1\n"
