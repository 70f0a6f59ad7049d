"""Remakes content/pictures/, for the demo's menus. Name some kinds to remake only those."""

import math
import os
import sys
import tempfile

from PIL import Image

import jounce
from challenge_bot import session
from jounce import Camera, Vec3
from jounce.apps.demo.challenges.attempt import Attempt
from jounce.apps.demo.challenges.catalog import challenges
from jounce.apps.demo.game import Game, Setup
from jounce.apps.demo.roam import with_parked_vehicles
from jounce.apps.demo.screens.pictures import FOLDER
from jounce.components import Body
from jounce.engine.render.display.window import open_window

RENDERED = 1024, 576
CARD, PREVIEW, BACKDROP = (288, 162), (480, 270), (720, 405)
LEVELS = {  # The camera's position and its target.
    "island": ((250, -640, 130), (0, -230, 0)),
    "playground": ((-45, -50, 22), (25, 10, 0)),
    "circuit": ((-70, -45, 32), (40, 25, 0)),
    "hills": ((-120, -140, 70), (0, 0, 10)),
    "harbour": ((55, -35, 18), (0, 15, 0)),
    "town": ((-75, -85, 48), (0, 0, 0)),
    "airfield": ((-80, -60, 30), (60, 0, 0)),
    "flat": ((-20, -20, 6), (0, 0, 2)),
}
MOMENTS = {  # Seconds into the bot's run; the camera's bearing from the nose, distance and height.
    "rush_hour": (3.0, 160, 10, 3),
    "hill_climb": (25, 150, 12, 5),
    "hot_lap": (2.0, 25, 8, 1.2),
    "sideways": (4.6, 130, 8, 2.2),
    "orienteering": (6.5, 165, 11, 2.5),
    "slalom": (6.0, 20, 6, 0.8),
    "big_rig": (34, 40, 27, 9),
    "special_delivery": (13, 100, 8, 2.5),
    "demolition": (0.25, 155, 13, 3),
    "surf_and_turf": (4.5, 25, 10, 1.5),
    "lighthouse_run": (6.5, 150, 12, 2),
    "air_taxi": (6.5, 170, 12, 2),
    "under_the_bridge": (46.6, 175, 22, 3),
    "loop_the_loop": (4.0, 195, 13, 2),
    "big_air": (6.1, 60, 12, 0),
    "getaway": (7, 165, 9, 2.5),
}


def around(world, entity, bearing, distance, height, fov=42):
    """A camera that looks at a body, from a bearing in degrees to the left of its nose."""
    body = world.get(entity, Body)
    angle = body.orientation.heading() + math.radians(bearing)
    away = Vec3(distance * math.cos(angle), distance * math.sin(angle), height)
    return Camera(
        body.position + away, body.position + Vec3(0, 0, 0.06 * distance), fov=math.radians(fov)
    )


def vehicles():
    """Each vehicle as the island has it parked; the pawn stands on the quay."""
    world = jounce.World(with_parked_vehicles("island"))
    pawn = world.spawn("pawn", (40, -338), -2.0)
    world.step(120)
    for name in jounce.stock("vehicles"):
        entity = pawn if name == "pawn" else world.find(name)
        bearing = 38 if name == "speedboat" else -38  # Its pier is to starboard.
        radius = world.get(entity, Body).whole_radius() + 0.35
        yield (
            name,
            CARD,
            world,
            around(world, entity, bearing, 3.1 * radius, 0.7 * radius, 27),
            "day",
        )


def levels():
    for name, (position, target) in LEVELS.items():
        world = jounce.World(with_parked_vehicles(name))
        world.step(60)
        yield name, CARD, world, Camera(position, target, fov=math.radians(42)), "day"


def played(name, seconds):
    """An attempt at a challenge, which the bot has played for some seconds."""
    attempt = Attempt(challenges()[name])
    for _ in session.decisions(attempt):
        if attempt.clock >= seconds:
            break
    return attempt


def _challenges():
    for name, (seconds, *view) in MOMENTS.items():
        attempt = played(name, seconds)
        camera = around(attempt.world, attempt.player, *view)
        yield name, PREVIEW, attempt.world, camera, attempt.challenge.sky or "day"


def modes():
    roam = Game(Setup(level="island"))
    yield "roam", CARD, roam.world, around(roam.world, roam.chosen_vehicle, 195, 9, 2.5), "day"
    race = Game(Setup("supercar", "island", "race", autopilot=True))
    race.world.step(520)
    yield "race", CARD, race.world, around(race.world, race.player, 172, 8, 2.6), "day"
    jump = played("big_air", MOMENTS["big_air"][0])
    yield "challenges", CARD, jump.world, around(jump.world, jump.player, 60, 10, 0), "day"


def screens():
    world = jounce.World("island")
    camera = Camera((170, -560, 60), (-20, -300, -25), fov=math.radians(42))
    yield "first_start", BACKDROP, world, camera, "day"


KINDS = {each.__name__.strip("_"): each for each in (vehicles, levels, _challenges, modes, screens)}


def main(kinds):
    window, picture, shown = open_window(*RENDERED, headless=True), None, None
    for kind in kinds or KINDS:
        (FOLDER / kind).mkdir(parents=True, exist_ok=True)
        for name, size, world, camera, sky in KINDS[kind]():
            if picture is None:
                picture = jounce.Picture(window, jounce.StepClock(world), quality="high")
            elif world is not shown:
                picture.show(jounce.StepClock(world))
            shown = world
            picture.set(sky=sky)
            picture.draw(camera)
            image = picture.screenshot().convert("RGB").resize(size, Image.Resampling.LANCZOS)
            image.save(FOLDER / kind / f"{name}.webp", quality=80, method=6)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ["JOUNCE_DATA"] = data
        main(sys.argv[1:])
