"""A system is a plain function, so its test needs no world, no window and no compiler.

Run it with `pytest` from this folder.
"""

import pytest
from fuel_tank import FuelTank, burn_fuel

from jounce.components import Demand, Engine


def test_fuel_burned_is_work_over_efficiency():
    tank = FuelTank(efficiency=0.25, energy=1e6)

    burn_fuel(tank, Engine(power=60_000), Demand(), dt=1.0)

    assert 1e6 - tank.energy == pytest.approx(60_000 / 0.25)


def test_an_empty_tank_cuts_the_power():
    demand = Demand(drive=1.0)

    burn_fuel(FuelTank(energy=1.0), Engine(power=60_000), demand, dt=1.0)

    assert demand.drive == 0
