"""Plays an attempt with no window: the bot's actions go through the stock mapping to `Controls`."""

from challenge_bot.driver import INTERVAL
from challenge_bot.plays import play
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.session import Session


def decisions(attempt):
    """Play an attempt to its end, and yield each decision's actions once they have been held."""
    session, held = Session(attempt.world, attempt.player), set()
    for wanted in play(attempt):
        for name in held - wanted:
            session.input.release(name)
        for name in wanted - held:
            session.press(name, Action[name.upper()])
        held = wanted
        session.advance(INTERVAL)
        yield held
