"""How the bot plays each challenge: a generator of held actions, named after its file."""

import cmath
import itertools
import math

from challenge_bot.driver import INTERVAL, Driver, push
from challenge_bot.paths import across_country, flat, road_points, through
from jounce import Vec3
from jounce.components import Body, Road, Wheel


def play(attempt):
    """The actions to hold in each decision, until an attempt is over."""
    driver = Driver(attempt.world, attempt.player)
    script = itertools.chain(
        globals()[attempt.challenge.key](driver, attempt), itertools.repeat(set())
    )
    while not attempt.is_over:
        is_overturned = driver.body.orientation.up().z < 0.3 and driver.body.velocity.length() < 2
        yield {"reset"} if is_overturned else next(script)


def _gates(attempt, goal=0):
    return attempt.challenge.goals[goal]["course"]["through"]


def _past(points, metres=15):
    """Some points, and one more straight on from the last."""
    last, way = flat(points[-1]), flat(points[-1]) - flat(points[-2])
    return [*points, last + metres * way / abs(way)]


def _arc(start, middle, end):
    """Points on a half circle, which is given by its ends and its middle."""
    centre, way = (flat(start) + flat(end)) / 2, flat(middle) - (flat(start) + flat(end)) / 2
    points = (centre + way * cmath.rect(1, 0.5 * turn) for turn in range(-2, 3))
    return [(each.real, each.imag, middle[2] + 5 * n) for n, each in enumerate(points, -2)]


def _wait_for(attempt, *actions):
    goal = attempt.goal
    while attempt.goal is goal:
        yield set(actions)


def rush_hour(driver, attempt):
    """It takes the middle of each street, between the two lanes of traffic."""
    legs = (
        [(12, -255), (50, -255), (50, -185), (22, -185), (12, -183)],
        [(-10, -185), (-130, -185), (-130, -268), (-132, -278)],
        [(-130, -300), (-130, -325), (-82, -325), (-72, -327)],
    )
    for leg in legs:
        yield from driver.follow(through([driver.at, *leg, attempt.goal.centre], 8), 20, last=0)
        yield from driver.stop()
        yield from _wait_for(attempt, "handbrake")


def hill_climb(driver, attempt):
    road = road_points(driver.world, "mountain_road")
    yield from driver.follow(
        through([driver.at, *(p for p in road if p.imag > 95)]), grip=7, braking=6
    )


def hot_lap(driver, attempt):
    road = road_points(driver.world, "track")
    yield from driver.follow(
        through([driver.at, *_past(road, 60)], 20), grip=13, braking=11, time=0.35
    )


def sideways(driver, attempt):
    """Figures of eight: a pull of the handbrake starts each loop, and the throttle holds it."""
    yield from driver.hold(1.7, "forward")
    for side in itertools.cycle([1, -1]):
        turned = 0.0
        while turned < 2 * math.pi - 0.6:
            turned += side * driver.body.angular_velocity.z * INTERVAL
            slip = -side * cmath.phase(flat(driver.body.velocity) / driver.nose)
            flick = {"handbrake"} if slip < 0.2 and driver.speed > 5 else set()
            yield (
                push(side, "left", "right") | flick | ({"forward"} if driver.speed < 12 else set())
            )


def orienteering(driver, attempt):
    while flags := attempt.goal.marks():
        path = through(_past(across_country(driver.world, driver.at, flat(flags[0])), 3), 5)
        for keys in driver.follow(path, 14, grip=7, braking=1.5, last=4.5):
            yield keys
            if flags[0] not in attempt.goal.marks():
                break


def slalom(driver, attempt):
    """A rider's `steer` asks for a lean, so it is set from the bend's acceleration, v² / r."""
    gates = [(x + math.copysign(1.0, x + 470), y) for x, y in _gates(attempt)]
    for _, aim in driver.aims(through([driver.at, *_past(gates)], 12), 4, 0.9):
        bend = 2 * driver.speed**2 * math.sin(driver.bearing(aim)) / abs(aim - driver.at)
        yield driver.steer(bend / 8) | driver.pedal(17)


def big_rig(driver, attempt):
    """It pulls up in line with the bay, and then steers the trailer by the angle at the hitch."""
    goal = [driver.at, (-100, -60), (-120, -64), (-138, -84), (-172, -84)]
    yield from driver.follow(through(goal, 10), 12, grip=2, braking=2, last=0, near=7)
    yield from driver.stop()
    trailer, bay = attempt.goal.body, attempt.goal.centre
    while (gap := bay.x - trailer.origin().x) > 0.5:
        heading = math.remainder(trailer.orientation.heading() - math.pi, math.tau)
        bend = cmath.phase(driver.nose / cmath.rect(1, trailer.orientation.heading()))
        wanted_heading = max(-0.3, min(0.3, 0.09 * (bay.y - trailer.origin().y)))
        wanted_bend = max(-0.4, min(0.4, 2.5 * (heading - wanted_heading)))
        steer = 2.5 * (bend - wanted_bend) + 0.6 * bend
        keys = driver.steer(steer)
        yield keys | push(-min(3.5, 0.5 + 0.4 * gap) - driver.speed, "forward", "back", 0.2)
    yield from driver.stop()
    yield from _wait_for(attempt, "handbrake")


def special_delivery(driver, attempt):
    pallet, dock = attempt.goal.body, attempt.goal.centre
    forks = driver.world.get(driver.world.find("forks", attempt.player), Body)
    while (gap := abs(flat(pallet.origin()) - driver.at) - 2.1) > 0:
        yield driver.pedal(0.4 + 0.7 * gap)

    def lift():
        return {"rise"} if forks.origin().z < dock.z + 0.1 else set()

    yield from driver.hold(1.0, "rise")
    way = through([driver.at, driver.at + 3j, flat(dock) - 10j, flat(dock) - 1.2j], 3)
    for keys in driver.follow(way, 3, grip=1, braking=0.7, last=0, near=3):
        yield keys | lift()
    while pallet.origin().y < dock.y - 0.55:
        yield driver.pedal(0.5)
    yield from _wait_for(attempt, "sink")


def demolition(driver, attempt):
    """It turns the hull to each silo, and drives on until nothing is in the way."""
    world = driver.world
    for target in attempt.goal.marks():
        silo = world.get(target, Body)
        while target in attempt.goal.marks():
            muzzle = driver.body.position + Vec3(0, 0, 1)
            is_seen = not world.cast(muzzle, silo.position).entity
            is_seen &= abs(flat(silo.position) - driver.at) < 60
            if not is_seen and driver.at.real > -172:
                yield driver.turn(driver.bearing((-200, -64))) | driver.pedal(8)
                continue
            error = driver.bearing(silo.position)
            keys = push(error - 0.35 * driver.body.angular_velocity.z, "left", "right", 0.01)
            is_aimed = abs(error) * abs(flat(silo.position) - driver.at) < 1.0
            yield (keys | driver.pedal(1.5) | ({"fire"} if is_aimed else set()))


def surf_and_turf(driver, attempt):
    yield from driver.hover(through([driver.at, *_past(_gates(attempt))], 10), 16)


def lighthouse_run(driver, attempt):
    path = through([driver.at, *_past(_gates(attempt))], 15)
    yield from driver.follow(path, grip=9, near=8, time=0.6, lead=0.2)


def air_taxi(driver, attempt):
    course = attempt.goal
    for number, ring in enumerate(_gates(attempt)):
        way = flat(ring) - driver.at
        beyond = flat(ring) + 14 * way / abs(way)
        aim = beyond.real, beyond.imag, ring[2]
        yield from driver.copter_to(aim, 20, lambda number=number: course.steps_done > number)
    bay = attempt.goal.centre
    yield from driver.copter_to(bay + Vec3(0, 0, 6), 20, lambda: abs(flat(bay) - driver.at) < 2.5)
    yield from driver.copter_to(bay - Vec3(0, 0, 1.5), 20, lambda: False)


def under_the_bridge(driver, attempt):
    rings = _gates(attempt)
    yield from driver.fly(
        [
            driver.body.origin(),
            (-470, -60, 8),
            rings[0],
            *_arc(*rings[:3]),
            *rings[2:],
            (-180, 500, 30),
        ]
    )


def loop_the_loop(driver, attempt):
    """In the loop it keeps to the road's centre line, as that lies in the car's own frame."""
    world, body = driver.world, driver.body
    line = [
        Vec3(*each)
        for each in world.get(world.find("loop_road"), Road).route.segments.array["start"]
    ]
    index, goal = 0, attempt.goal
    while attempt.goal is goal:
        while index < len(line) - 1 and (line[index] - body.position).length() < 9:
            index += 1
        x, y, z = body.orientation.unrotate(line[index] - body.position)
        yaw = body.orientation.unrotate(body.angular_velocity).z
        yield push(y / math.hypot(x, z) - 0.15 * yaw, "left", "right", 0.02) | driver.pedal(24)
    way = [
        driver.at,
        (135, -100),
        (148, -85),
        (130, -62),
        (75, -52),
        (20, -48),
        (4, -36),
        (20, -25),
        (110, -25),
    ]
    yield from driver.follow(through(way, 12), 26, grip=7, braking=7)


def big_air(driver, attempt):
    """It never brakes in the air, which would pitch the truck onto its nose."""
    lap = [(60, -25), (136, -25), (152, -8), (136, 8), (30, 8), (12, -8), (28, -25)]
    for keys in driver.follow(through([driver.at, *lap * 4], 10), 22, grip=5, braking=6):
        is_flying = not any(each.load for each in driver.world.parts(attempt.player, Wheel))
        yield set() if is_flying else keys


def getaway(driver, attempt):
    """It keeps to the road until it is close, and drops back after each blow for another run."""
    thief = driver.world.get(attempt.goal.marks()[0], Body)
    road = road_points(driver.world, "coast_road")
    start = min(range(len(road)), key=lambda index: abs(road[index] - driver.at))
    path, backing_off = through(road[start:]), 0
    for _, aim in driver.aims(path, 5, 0.5):
        gap = abs(flat(thief.position) - driver.at)
        aim = flat(thief.position + thief.velocity * 0.2) if gap < 18 else aim
        backing_off = 30 if gap < 4.4 else backing_off - 1
        speed = thief.velocity.length() + (-4 if backing_off > 0 else 6)
        curvature = 2 * math.sin(driver.bearing(aim)) / max(abs(aim - driver.at), 8)
        yield driver.turn(curvature * max(driver.speed, 1)) | driver.pedal(max(speed, 3))
