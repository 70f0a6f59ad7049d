"""The order of systems, and the signatures that are refused."""

import pytest

from jounce import Children, Component, Entity, Parent, Phase, SystemSet, World, system, systems


class Part(Component):
    pass


@pytest.fixture
def log():
    return []


@pytest.fixture
def note(log):
    def make(name, phase=Phase.REACT):
        return system(phase, compiled=False)(lambda: log.append(name))

    return make


def test_phases_decide_first_and_then_the_order_of_adding(bare, note, log):
    bare(note("c"), note("a", Phase.INPUT), note("d"), note("b", Phase.SOLVE)).step()
    assert log == list("abcd")


def test_before_and_after_put_a_system_next_to_another(bare, note, log):
    a, d = note("a"), note("d")
    world = bare(a, d)
    world.add_system(note("c"), before=d)
    world.add_system(note("b"), after=a)
    world.step()
    assert log == list("abcd")


def test_systems_can_be_replaced_and_removed_between_steps(bare, note, log):
    a, b, c = note("a"), note("b"), note("c")
    world = bare(a, b, c)
    world.step()
    world.replace_system(a, note("x"))
    world.remove_system(b)
    world.step()
    assert log == list("abcxc")


def test_a_method_can_be_a_system(bare):
    class Stopwatch:
        seconds = 0.0

        @system(Phase.REACT, compiled=False)
        def count(self, dt: float) -> None:
            self.seconds += dt

    watch = Stopwatch()
    bare(watch.count).step(5)
    assert watch.seconds == 0.5


def test_a_mistaken_change_is_refused_and_changes_nothing(bare, note, log):
    first, stranger = note("a", Phase.INPUT), note("x")
    world = bare(first)
    for message, change in [
        ("already", lambda: world.add_system(first)),
        ("no such place", lambda: world.add_system(stranger, before=first)),
        ("not in the pipeline", lambda: world.add_system(note("y"), after=stranger)),
        ("not in the pipeline", lambda: world.remove_system(stranger)),
        ("is not a system", lambda: world.replace_system(first, print)),
        ("write @system", lambda: system(print)),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            change()
    world.step()
    assert log == ["a"]


def order(world):
    """The names of the systems that a step of a sedan runs."""
    world.spawn("sedan")
    return [*world.profile(1)]


def named(name, phase):
    def function() -> None: ...

    function.__name__ = name
    return system(phase, compiled=False)(function)


def neighbours(world, name):
    names = [each for each in order(world) if each == name or each in systems.__all__]
    return names[names.index(name) - 1], names[names.index(name) + 1]


@pytest.mark.parametrize(
    ("phase", "side", "between"),
    [
        (Phase.SOLVE, "before", ("collide_wheels", "turn_crank")),
        (Phase.SOLVE, "after", ("close_clutch", "grip_road")),
        (Phase.INTEGRATE, "before", ("feel_steering", "read_revs")),
        (Phase.INTEGRATE, "after", ("read_drive_torque", "move_body")),
    ],
)
def test_a_set_stands_for_its_members_in_the_systems_own_phase(phase, side, between):
    world = World("flat")
    world.add_system(named("mine", phase), **{side: SystemSet.POWERTRAIN})
    assert neighbours(world, "mine") == between


@pytest.mark.parametrize("side", ["before", "after"])
def test_a_set_keeps_its_place_when_all_its_members_are_removed(side):
    world = World("flat")
    world.remove_system(systems.flex_tire)
    world.add_system(named("mine", Phase.INTEGRATE), **{side: SystemSet.TIRES})
    assert neighbours(world, "mine") == ("move_wheel", "feel_steering")


def test_a_replacement_joins_the_set():
    world = World("flat")
    world.replace_system(systems.flex_tire, named("flex", Phase.INTEGRATE))
    world.add_system(named("early", Phase.INTEGRATE), before=SystemSet.TIRES)
    world.add_system(named("late", Phase.INTEGRATE), after=SystemSet.TIRES)
    assert "early flex late" in " ".join(order(world))


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ({"after": SystemSet.SOLVER}, "`SystemSet.SOLVER` has no systems; .* in INPUT, INTEGRATE"),
        ({"after": SystemSet.TIRES, "before": SystemSet.WHEELS}, "no such place"),
        ({"after": Phase.SOLVE}, "take a system or a `jounce.SystemSet`"),
        ({"before": "tires"}, "take a system or a `jounce.SystemSet`"),
    ],
)
def test_an_order_by_sets_that_cannot_hold_is_refused(where, message):
    with pytest.raises(ValueError, match=message):
        World().add_system(named("mine", Phase.SOLVE), **where)


def unannotated(part): ...
def plain_number(part: Part, gain: float): ...
def children_of_numbers(part: Part, numbers: Children[float]): ...
def keyword_only(part: Part, *, dt: float): ...
def only_optional(part: Part | None): ...
def only_parent(part: Parent[Part]): ...
def only_entity(entity: Entity): ...


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (unannotated, "cannot be given `part`"),
        (plain_number, "cannot be given `gain`"),
        (children_of_numbers, "cannot be given `numbers`"),
        (keyword_only, "cannot have `\\*`"),
        (only_optional, "plain component"),
        (only_parent, "plain component"),
        (only_entity, "plain component"),
    ],
)
def test_a_signature_that_is_no_query_is_refused_at_once(bare, function, message):
    with pytest.raises(TypeError, match=message):
        bare(system(Phase.REACT)(function))
