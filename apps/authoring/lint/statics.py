"""Quasi-static load transfer under steady braking, cornering and downforce, on level asphalt."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce.apps.authoring.inspection import find, get
from jounce.components import AntiRollBar, Body, Brake, SpringDamper, Suspension, Tire, Wheel
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.ecs.gravity import EARTH

Floats = NDArray[np.float64]


class Corner(NamedTuple):
    """One wheel of a vehicle, with its tire and its suspension."""

    node: BlueprintEntity
    wheel: Wheel
    tire: Tire
    suspension: Suspension

    def rates(self) -> tuple[float, float]:
        """The spring's rate at the wheel, and the damper's mean of bump and rebound."""
        if unit := find(self.node, SpringDamper):
            return unit.wheel_rate, unit.wheel_damping
        spring = self.suspension
        return spring.stiffness, (spring.bump_damping + spring.rebound_damping) / 2


class Statics:
    """A wheeled vehicle as a rigid body on linear springs, free to heave, roll and pitch.

    Each array has a number for each corner. Accelerations are shares of the gravity.
    """

    def __init__(
        self, root: BlueprintEntity, wheels: list[BlueprintEntity], gravity: float
    ) -> None:
        self.gravity = gravity
        self.corners = [Corner(p, get(p, Wheel), get(p, Tire), get(p, Suspension)) for p in wheels]
        self.weight = get(root, Body).whole_mass() * gravity
        self.x, self.y, z = np.array([each.wheel.on_vehicle() for each in self.corners]).T
        self.radius = np.array([each.wheel.radius for each in self.corners])
        self.load = np.array([each.wheel.rest_load for each in self.corners])
        self.rear = np.array([each.wheel.is_rear for each in self.corners])
        self.axle = np.array([each.wheel.axle_number for each in self.corners])
        self.grip = np.array([each.tire.grip for each in self.corners])
        self.side_grip = np.array([each.tire.side_grip for each in self.corners])
        self.brakes = np.array([getattr(find(p, Brake), "torque", 0.0) for p in wheels])
        self.height = max(float(np.average(self.radius - z, weights=self.load)), 1e-6)
        """The height of the centre of mass above the road."""

        # Over (heave, roll, pitch), a wheel at (x, y) is pressed up by the Jacobian (1, y, x).
        self._jacobian = np.column_stack([np.ones_like(self.x), self.y, self.x])
        self._track = max(float(np.ptp(self.y)), 1e-6)
        self._tire_rates = np.array([each.tire.stiffness for each in self.corners])
        springs = np.zeros((len(wheels), len(wheels)))
        index = {each.wheel.entity: number for number, each in enumerate(self.corners)}
        for own, corner in enumerate(self.corners):
            lever, unit = np.eye(len(wheels))[own], find(corner.node, SpringDamper)
            if unit and unit.partner:  # On a solid axle, both wheels compress it.
                lever[[own, index[unit.partner]]] = 1 - unit.partner_share, unit.partner_share
            springs += corner.rates()[0] * np.outer(lever, lever)
            if bar := find(corner.node, AntiRollBar):
                other = index[corner.wheel.partner]
                if own < other or not find(wheels[other], AntiRollBar):
                    pair = np.ix_(*[np.array([own, other])] * 2)
                    springs[pair] += bar.stiffness * np.array([[1, -1], [-1, 1]])
        self._compliance = np.linalg.pinv(springs)
        # The springs and the tires are in series.
        self._ride_rates = np.linalg.pinv(self._compliance + np.diag(1 / self._tire_rates))

    def format_g(self, acceleration: float) -> str:
        """An acceleration as text, in standard g."""
        return f"{acceleration * self.gravity / EARTH:.2f} g"

    def added_load(self, down: float = 0.0, left: float = 0.0, forward: float = 0.0) -> Floats:
        """The load that each wheel gains from a force down on the centre of mass, and two moments.

        The moments press down the left side and the nose.
        """
        stiffness = self._jacobian.T @ self._ride_rates @ self._jacobian
        # Roll moves the weight outward, which adds to it: K·φ = M + m·g·h·φ. Springs too soft
        # to hold that would give way altogether, so stop short of it.
        most = 0.9 / max(np.linalg.pinv(stiffness)[1, 1], 1e-30)
        stiffness[1, 1] -= min(self.weight * self.height, most)
        pose = np.linalg.pinv(stiffness, rcond=1e-9) @ (down, left, forward)
        return np.asarray(self._ride_rates @ self._jacobian @ pose)

    def travel(self, added_load: Floats) -> Floats:
        """How far each spring would close, if it had no stop."""
        return np.asarray(self._compliance @ added_load)

    def braking_transfer(self, acceleration: float) -> Floats:
        """Longitudinal load transfer, from the moment m·a·h. With one axle, the hitch takes it."""
        return self.added_load(forward=self.weight * self.height * acceleration * self.axle.any())

    def lateral_transfer(self, acceleration: float) -> Floats:
        """Lateral load transfer, from the moment m·a·h. A positive acceleration loads the left."""
        return self.added_load(left=self.weight * self.height * acceleration)

    def lockup_decelerations(self) -> Floats:
        """The deceleration at which each wheel would lock first, if the pedal went far enough."""
        forces = self.brakes / self.radius
        spin_inertia = (
            np.array([each.wheel.inertia for each in self.corners]) * self.gravity / self.radius**2
        )
        # Each brake slows its own wheel too. What is left must stay within grip × load.
        demand = forces / forces.sum() * (self.weight + spin_inertia.sum()) - spin_inertia
        growth = demand - self.grip * self.braking_transfer(1.0)
        return np.where(growth > 0, self.grip * self.load / np.maximum(growth, 1e-9), math.inf)

    def brake_capacity(self) -> float:
        """The deceleration that the brakes could give, if no tire slid."""
        return float((self.brakes / self.radius).sum() / self.weight)

    def braking_limit(self) -> float:
        """The greatest deceleration that both the brakes and the tires can give."""
        return min(self.brake_capacity(), float(np.average(self.grip, weights=self.load)))

    def sliding_limit(self, where: NDArray[np.bool_] | None = None) -> float:
        """The lateral acceleration at which some tires, or all, let go."""
        chosen = slice(None) if where is None else where
        return float(np.average(self.side_grip[chosen], weights=self.load[chosen]))

    def cornering_limit(self) -> float:
        """The lateral acceleration at which the first end of the vehicle lets go."""
        return min(self.sliding_limit(end) for end in (self.rear, ~self.rear) if end.any())

    def travel_in_bend(self, acceleration: float) -> Floats:
        """How far each spring would close in a steady bend.

        As the body rolls, some of each tire's side force acts along its strut, and lifts it.
        """
        added = self.lateral_transfer(acceleration)
        carried = np.maximum(self.load + added, 0)
        return self.travel(added - abs(acceleration) * carried * self._roll_angle(added))

    def rollover_threshold(self) -> float:
        """The lateral acceleration at which all the weight is on the outer wheels."""
        sides = (way * self.y for way in (1, -1))
        outermost = ([side[self.axle == each].max() for each in self.axle] for side in sides)
        rigid = min(np.average(each, weights=self.load) for each in outermost) / self.height
        # Roll, which grows with the acceleration, brings the weight nearer to them.
        acceleration = rigid
        for _ in range(4):
            acceleration = max(rigid - self._roll_angle(self.lateral_transfer(acceleration)), 0.0)
        return float(acceleration)

    def _roll_angle(self, added_load: Floats) -> float:
        """The body's roll under some load transfer, in radians. Springs end at their stops."""
        stroke = max(
            each.suspension.travel_up + each.suspension.travel_down for each in self.corners
        )
        springs = min(np.ptp(self.travel(added_load)), stroke)
        return float(springs + np.ptp(added_load / self._tire_rates)) / self._track
