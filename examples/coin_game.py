"""A whole game: triggers, the `Touch` event, and a window with a label and a key of its own."""

import math

import jounce
from jounce.events import Touch

COIN = {"components": [{"Collider": {"sphere": 1.2, "trigger": True, "color": "gold"}}]}
COINS = 12

world = jounce.World("flat")
car = world.spawn("hatchback")
coins = set()
started = finished = 0.0


def new_round():
    global started
    started = world.time
    world.place(car, (0, 0))
    while coins:
        world.despawn(coins.pop())
    for number in range(1, COINS + 1):
        coins.add(world.spawn(COIN, position=(20 * number, 6 * math.sin(number - 1))))


def collect(touch):
    global finished
    if touch.other == car and touch.trigger in coins:
        coins.remove(touch.trigger)
        world.despawn(touch.trigger)
        finished = world.time


def score():
    if coins:
        return f"{COINS - len(coins)} of {COINS} coins, {world.time - started:.1f} s"
    return f"All {COINS} in {finished - started:.1f} s! Enter starts again."


world.on(Touch, collect)
new_round()

if __name__ == "__main__":
    window = jounce.Window(world, drive=car, title="Coins")
    window.label(score, at=(0.02, 0.94))
    window.on_key("ENTER", new_round)
    window.run()
