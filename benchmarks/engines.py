"""Times one engine on one scene, on one core, and prints a JSON line.

    python benchmarks/engines.py {jounce,jolt,bullet} [--scene flat] [--cars 1000]

Jolt is the `culverin` package, and Bullet is `panda3d`. Each is imported only when asked for.
"""

import argparse
import array
import json
import math
import os

import scenes

# The peers' car: a box on four rays. Half extents, and the wheels' places, are (side, ahead, up).
HALF = (0.9, 2.1, 0.3)
WHEELS = [(side, ahead) for ahead in (1.35, -1.35) for side in (0.8, -0.8)]
MASS, RADIUS, DROP, RIDE = 1500.0, 0.4, 0.4, 0.9


class Jounce:
    """The stock sedan, with its whole model, stepped by one `world.step(1)` at a time."""

    def __init__(self, scene, cars, extra=None):
        import numpy as np

        import jounce
        from jounce.components import Controls, Steering

        ground = {"Plane": {}}
        if scene == "hills":
            ground = {
                "Heightfield": {"heights": np.array(scenes.heights(cars)), "cell_size": scenes.CELL}
            }
        level = {"children": {"ground": {"components": [ground]}, **(extra or {})}}
        self.world, self.cars = jounce.World(level, rate=scenes.RATE), cars
        for x, y, angle in scenes.grid(scene, cars):
            car = self.world.spawn("sedan", (x, y), heading=math.pi / 2)
            controls, lock = (
                self.world.get(car, Controls),
                self.world.children(car, Steering)[0].max_angle,
            )
            controls.throttle, controls.steer = scenes.THROTTLE, angle / lock

    def run(self, steps):
        step = self.world.step
        for _ in range(steps):
            step(1)

    def states(self):
        from jounce.components import Body

        return [
            (math.hypot(*b.velocity[:2]), b.orientation.up().z, not b.asleep)
            for b in self.world.all(Body)
        ]


class Jolt:
    """Its wheeled vehicle, with an engine and an automatic gearbox. Y is up."""

    def __init__(self, scene, cars):
        import culverin as jolt

        self.world = jolt.PhysicsWorld(settings={"max_bodies": cars + 16, "num_threads": 1})
        if scene == "hills":
            rows = scenes.heights(cars)
            corner = -scenes.CELL * (len(rows) - 1) / 2
            self.world.create_heightfield(
                pos=(corner, 0, corner),
                rot=(0, 0, 0, 1),
                scale=(scenes.CELL, 1, scenes.CELL),
                heights=array.array("f", [each for row in rows for each in row]),
                grid_size=len(rows),
                friction=1.0,
            )
        else:
            self.world.create_body(
                pos=(0, 0, 0),
                size=(0, 1, 0, 0),
                shape=jolt.SHAPE_PLANE,
                motion=jolt.MOTION_STATIC,
                friction=1.0,
            )
        strut, lock = 0.3, 0.5  # Both fixed by the binding.
        wheels = [{"pos": (side, strut - DROP, ahead), "radius": RADIUS} for side, ahead in WHEELS]
        self.cars = []
        for x, y, angle in scenes.grid(scene, cars):
            place, size = (x, scenes.height(scene, x, y) + RIDE, y), (HALF[0], HALF[2], HALF[1])
            body = self.world.create_body(pos=place, size=size, shape=jolt.SHAPE_BOX, mass=MASS)
            drive = {
                "drive": "RWD",
                "engine": jolt.Engine(max_torque=350.0),
                "transmission": jolt.Automatic(),
            }
            vehicle = self.world.create_vehicle(chassis=body, wheels=wheels, **drive)
            vehicle.set_input(forward=scenes.THROTTLE, right=angle / lock)
            self.cars.append((body, vehicle))

    def run(self, steps):
        step, dt = self.world.step, 1 / scenes.RATE
        for _ in range(steps):
            step(dt)

    def states(self):
        for body, _ in self.cars:
            velocity, turn = self.world.get_velocity(body), self.world.get_rotation(body)
            yield (
                math.hypot(*velocity[::2]),
                1 - 2 * (turn[0] ** 2 + turn[2] ** 2),
                self.world.is_active(body),
            )


class Bullet:
    """Its raycast vehicle, pushed by a constant force."""

    def __init__(self, scene, cars):
        from panda3d import bullet

        self.world = bullet.BulletWorld()
        self.world.set_gravity((0, 0, -9.81))
        self.world.force_update_all_aabbs = False
        if scene == "hills":
            self._add_hills(scenes.heights(cars))
        else:
            self._add(bullet.BulletPlaneShape((0, 0, 1), 0), 0, (0, 0, 0))
        self.cars = []
        for x, y, angle in scenes.grid(scene, cars):
            body = self._add(
                bullet.BulletBoxShape(HALF), MASS, (x, y, scenes.height(scene, x, y) + RIDE)
            )
            body.set_deactivation_enabled(False)
            vehicle = bullet.BulletVehicle(self.world, body)
            vehicle.set_coordinate_system(bullet.ZUp)
            self.world.attach(vehicle)
            for index, (side, ahead) in enumerate(WHEELS):
                self._fit(vehicle.create_wheel(), side, ahead)
                if ahead > 0:
                    vehicle.set_steering_value(math.degrees(angle), index)
                else:
                    vehicle.apply_engine_force(scenes.THROTTLE * 4000, index)
            self.cars.append((body, vehicle))

    def _add(self, shape, mass, place, scale=(1, 1, 1)):
        from panda3d import bullet, core

        body = bullet.BulletRigidBodyNode("")
        body.add_shape(shape)
        body.set_mass(mass)
        body.set_transform(core.TransformState.make_pos(place).set_scale(scale))
        self.world.attach(body)
        return body

    def _add_hills(self, rows):
        from panda3d import bullet, core

        top = max(abs(each) for row in rows for each in row)
        image = core.PNMImage(len(rows), len(rows), 1, 65535)
        for y, row in enumerate(rows):
            for x, each in enumerate(row):
                image.set_gray(x, len(rows) - 1 - y, (each / top + 1) / 2)
        self._add(
            bullet.BulletHeightfieldShape(image, 2 * top, bullet.ZUp),
            0,
            (0, 0, 0),
            (scenes.CELL, scenes.CELL, 1),
        )

    def _fit(self, wheel, side, ahead):
        wheel.chassis_connection_point_cs = (side, ahead, 0.4 - DROP)  # The binding's strut is 0.4.
        wheel.wheel_direction_cs, wheel.wheel_axle_cs = (0, 0, -1), (1, 0, 0)
        wheel.front_wheel, wheel.wheel_radius = ahead > 0, RADIUS
        wheel.suspension_stiffness, wheel.max_suspension_force = 22.0, 30000.0
        wheel.wheels_damping_compression = wheel.wheels_damping_relaxation = 2.3
        wheel.friction_slip, wheel.roll_influence = 1.2, 0.1

    def run(self, steps):
        step, dt = self.world.do_physics, 1 / scenes.RATE
        for _ in range(steps):
            step(dt, 0)

    def states(self):
        for body, _ in self.cars:
            up = body.get_transform().get_quat().get_up().z
            yield body.get_linear_velocity().xy.length(), up, body.is_active()


ENGINES = {"jounce": Jounce, "jolt": Jolt, "bullet": Bullet}


def pin(core=-1):
    """Keep this process, and any threads that it starts, on one core."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {sorted(os.sched_getaffinity(0))[core]})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("engine", choices=ENGINES)
    parser.add_argument("--scene", choices=scenes.SPACING, default="flat")
    parser.add_argument("--cars", type=int, default=1000)
    options = parser.parse_args()
    pin()
    print(
        json.dumps(
            scenes.measure(ENGINES[options.engine](options.scene, options.cars), options.cars)
        )
    )
