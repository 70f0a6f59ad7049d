"""Closed-loop control of each kind of vehicle. Each manoeuvre yields the actions to hold."""

import cmath
import math

import numpy as np

from challenge_bot import paths
from challenge_bot.paths import flat
from jounce.components import Body, Controls

INTERVAL = 1 / 30  # s between two decisions.


def push(amount, positive, negative, slack=0.0):
    """The action that reduces an error, unless that is within some slack."""
    return {positive} if amount > slack else {negative} if amount < -slack else set()


class Driver:
    """Reads a vehicle's motion, and chooses keys."""

    def __init__(self, world, vehicle):
        self.world, self.body = world, world.get(vehicle, Body)
        self.controls = world.get(vehicle, Controls)
        self._yaw_rate = 0.0

    @property
    def at(self):
        return flat(self.body.origin())

    @property
    def nose(self):
        return cmath.rect(1, self.body.orientation.heading())

    @property
    def speed(self):
        """Along the nose."""
        return self.body.velocity.dot(self.body.orientation.forward())

    def bearing(self, point):
        """The angle from the nose to a point; positive is left."""
        return cmath.phase((flat(point) - self.at) / self.nose)

    def turn(self, rate, lead=0.08):
        """The steering key that brings the yaw rate, as it will be `lead` s on, to a `rate`."""
        now = self.body.angular_velocity.z
        error = rate - now - lead * (now - self._yaw_rate) / INTERVAL
        self._yaw_rate = now
        # Letting go centres the wheel, so the other key is only for a large error.
        return push(error, "left", "right", 0.02 if error * rate > 0 else 0.15)

    def steer(self, wanted):
        """The steering key that brings `Controls.steer` to a value."""
        error = wanted - self.controls.steer
        return push(error, "left", "right", 0.03 if error * self.controls.steer >= 0 else 0.3)

    def pedal(self, speed):
        return push(speed - self.speed, "forward", "back", 0.0 if speed > self.speed else 0.4)

    def aims(self, path, near, time):
        """In each decision, the index of the path's nearest point, and a point further along it."""
        index = 0
        while index < len(path) - 2:
            index += int(abs(path[index : index + 12] - self.at).argmin())
            ahead = index + round(near + time * self.body.velocity.length())
            beyond = max(ahead - len(path) + 1, 0) * (path[-1] - path[-2])
            yield index, path[min(ahead, len(path) - 1)] + beyond

    def follow(self, path, top=99, grip=6, braking=5, last=99, near=4, time=0.4, lead=0.08):
        """Pure pursuit: steer along the arc to a point ahead. It backs away from what stops it."""
        allowed, stuck = paths.speeds(path, top, grip, braking, last), 0
        for index, aim in self.aims(path, near, time):
            reach = min(abs(aim - self.at), near + time * abs(self.speed) + 2)
            curvature = 2 * math.sin(self.bearing(aim)) / reach
            wanted = allowed[min(index + round(0.15 * abs(self.speed)), len(path) - 1)]
            yield self.turn(curvature * max(self.speed, 1), lead) | self.pedal(max(wanted, 1.5))
            stuck = stuck + 1 if abs(self.speed) < 0.5 else 0
            if stuck > 2.5 / INTERVAL:
                stuck = yield from self.hold(1.5, "back", *push(-curvature, "left", "right"))

    def hold(self, seconds, *actions):
        for _ in range(round(seconds / INTERVAL)):
            yield set(actions)
        return 0

    def stop(self):
        while abs(self.speed) > 0.6:
            yield push(-self.speed, "forward", "back")

    def hover(self, path, top, near=8, time=0.9):
        """Follow a path in what has no grip, by pointing the thrust where the velocity must go."""
        for _, aim in self.aims(path, near, time):
            wanted, velocity = top * (aim - self.at) / abs(aim - self.at), flat(self.body.velocity)
            error = cmath.phase((wanted - 0.7 * velocity) / self.nose)
            keys = push(error - 0.3 * self.body.angular_velocity.z, "left", "right", 0.04)
            yield keys | ({"forward"} if abs(error) < 1.2 else set())

    def copter_to(self, point, top, until):
        """Fly straight at a point, and slow for it unless that lies beyond where `until` is so."""
        while not until():
            gap = flat(point) - self.at
            wanted = gap * min(0.55, top / abs(gap))
            error = (wanted - flat(self.body.velocity)) / self.nose
            view = cmath.phase(gap / cmath.rect(1, self.controls.view_heading))
            climb = point[2] - self.body.origin().z - 0.8 * self.body.velocity.z
            yield (
                push(view * (abs(gap) > 12), "left", "right", 0.06)
                | push(error.real, "forward", "back", 0.3)
                | push(error.imag, "strafe_left", "strafe_right", 0.3)
                | push(climb, "rise", "sink", 0.3)
            )

    def fly(self, points):
        """Take off, and fly an aeroplane through some points, by banking and pulling."""
        body, path = self.body, paths.through(points, 70)
        places = [abs(path - flat(each)).argmin() for each in points]
        heights = np.interp(np.arange(len(path)), places, [each[2] for each in points])
        while self.speed < 29:
            yield {"forward"} | self.turn(self.bearing(points[1]))
        for index, aim in self.aims(path, 10, 2.0):
            velocity, turn = flat(body.velocity), body.orientation
            off = cmath.phase((aim - self.at) / velocity)
            bank = math.atan(2 * abs(velocity) ** 2 * math.sin(off) / abs(aim - self.at) / 9.81)
            most = min(0.9, 0.05 * (body.position.z - heights[0]))
            spin = turn.unrotate(body.angular_velocity)
            roll = np.clip(bank, -most, most) + math.asin(turn.left().z) + 0.45 * spin.x
            climb = (heights[min(index + 80, len(path) - 1)] - body.position.z) / 2
            pitch = (np.clip(climb, -5, 3.5) - body.velocity.z) / abs(velocity) + 0.6 * spin.y
            pitch += 0.6 * body.angular_velocity.z * -turn.left().z
            keys = push(roll, "roll_left", "roll_right", 0.04)
            yield {"forward"} | keys | push(pitch, "pitch_up", "pitch_down", 0.012)
