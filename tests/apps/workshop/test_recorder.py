import csv
import io

import numpy as np
import pytest

import rigs
from jounce.apps.workshop.recorder import KEPT, SPEED, Channel, Recorder
from jounce.components import Body, Sensor, Turbo


def recording(*channels, vehicle="sedan", **start):
    world, car = rigs.start(vehicle, **start)
    recorder = Recorder(world, car, list(channels))
    recorder.start()
    return world, car, recorder


def test_each_step_of_a_fall_is_in_the_csv():
    world, _, recorder = recording(
        Channel(Body, "velocity"), vehicle="hovercraft", position=(0, 0, 50)
    )
    world.step(30)
    recorder.channels.append(Channel(Sensor, "depth"))
    world.step(30)
    rows = list(csv.DictReader(io.StringIO(recorder.csv().decode())))
    assert len(rows) == 60
    for row in rows:
        assert float(row["Body.velocity.z"]) == pytest.approx(-9.81 * float(row["time"]), rel=0.02)
    assert [row["Sensor.rear.left.depth"] for row in rows] == [""] * 30 + ["0"] * 30


def test_it_keeps_the_last_minute_and_nothing_once_stopped():
    world, _, recorder = recording(SPEED, rate=30)
    world.step(round((KEPT + 5) * 30))
    recorder.stop()
    world.step(30)
    assert recorder.recent()[0] == pytest.approx(5 + np.arange(1, KEPT * 30 + 1) / 30)


def test_all_that_is_offered_can_be_read_and_a_part_may_come_and_go():
    world, car, recorder = recording(Channel(Turbo, "spool"), vehicle=rigs.variant(SensorFan={}))
    assert not recorder.lines()
    world.attach(car, Turbo())
    recorder.channels[:] = recorder.offered()
    rigs.drive(world, car, 0.1, throttle=1)
    columns = recorder.recent()[1]
    assert {"Turbo.spool", "Engine.boost", "SensorFan.distances.8"} < columns.keys()
    assert np.isfinite(list(columns.values())).all()
    world.despawn(car)
    world.step()
    assert not recorder.lines()
