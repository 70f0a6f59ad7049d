"""Hashes each vehicle's shape, so that like ones share meshes and are drawn in one batch."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce import components as c
from jounce.engine.ecs.records.component import Component
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import chassis_above, rows_of
from jounce.systems.view.mesh_cache import params_key

Hashes = NDArray[np.uint64]

# All that an appearance is built from. A type with no fields counts by being there.
KEY_FIELDS: dict[type[Component], tuple[str, ...]] = {
    c.Mount: ("offset", "attitude", "scale", "rest_offset"),
    c.Body: ("stance",),
    c.Chassis: ("size",),
    c.Bodywork: ("style", "authored"),
    c.Wheel: ("radius", "width"),
    c.Thruster: ("input", "direction", "rocket"),
    c.Hitch: ("stand",),
    c.Headlight: ("radius",),
    c.PlaningHull: ("deadrise",),
    c.Copter: (),
    c.Drivetrain: (),
    c.FifthWheel: (),
    c.Kingpin: (),
    c.Launcher: ("fixed",),
    c.Seat: (),
    c.Sensor: (),
}
_ODD = 2 * np.random.default_rng(0).integers(2**62, size=16, dtype=np.uint64) + np.uint64(1)


def instance_keys(world: BaseWorld) -> Hashes:
    """A key for each row of the `Chassis` table: a hash of its parts and their places."""
    mounts, chassis = world.table(c.Mount), world.table(c.Chassis)
    parts = np.zeros(len(mounts), np.uint64)
    for salt, (kind, fields) in enumerate(KEY_FIELDS.items(), 1):
        if len(table := world.table(kind)):
            parts[_rows(mounts, table)] += _hashes(table, fields, salt)
    if models := world.all(c.Model):
        hashes = [hash(params_key(each)) for each in models]
        parts[_rows(mounts, world.table(c.Model))] += np.array(hashes).view(np.uint64)
    totals = np.zeros(len(chassis), np.uint64)
    if len(chassis):
        vehicles = chassis_above(world, mounts["body"])
        owners, owned = rows_of(chassis, vehicles), vehicles != 0
        np.add.at(totals, owners[owned], _mixed(parts[owned]))
    return totals


def _rows(mounts: NDArray[Any], table: NDArray[Any]) -> Any:
    return slice(None) if table.dtype == mounts.dtype else rows_of(mounts, table["entity"])


def _hashes(table: NDArray[Any], fields: tuple[str, ...], salt: int) -> Hashes:
    columns = [np.full(len(table), float(salt)), *(table[field] for field in fields)]
    words = _mixed(np.column_stack(columns).view(np.uint64))
    return _mixed(words @ _ODD[: words.shape[1]])


def _mixed(words: Hashes) -> Hashes:
    """Spread each bit over the word, so that sums of different words differ."""
    spread = (words ^ (words >> np.uint64(32))) * _ODD[-1]
    return np.asarray(spread ^ (spread >> np.uint64(29)))
