import jounce
from jounce.engine.audio.voices import Listener
from jounce.engine.math import LEFT, ZERO
from jounce.systems.view.audio.game_sounds import GameSounds, PlayingSound, sample_of
from jounce.systems.view.poses import Poses


def test_a_loop_comes_back_with_its_entity_unless_it_was_stopped():
    world, sounds = jounce.World(), GameSounds()
    crate, saved = world.spawn("crate", (0, 0, 0)), world.snapshot()
    kept, stopped = (PlayingSound(sample_of("siren"), 1, loops=True, target=crate) for _ in "ab")
    _, stop = map(sounds.add_effect, (kept, stopped))

    def heard():
        return [*sounds.effects(world, Poses(world, 1.0), [Listener(ZERO, LEFT, ZERO)], False)]

    world.despawn(crate)
    assert not heard()
    stop()
    world.restore(saved)
    sounds.after_restore(world)
    assert heard() == [kept]


def test_a_functions_volume_is_no_more_than_full():
    assert PlayingSound(sample_of("horn"), lambda: 80).voice().gain == 1
