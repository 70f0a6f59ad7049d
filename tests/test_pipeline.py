"""Each field that set-up derives has one writer, and is not read until that has run."""

import contextlib
import random
from collections import defaultdict
from pathlib import Path

import pytest
import xodr

import jounce
from jounce import ContentError, Phase, system, systems
from jounce.components import Body, Tire, Wheel
from jounce.engine.ecs.records import descriptors
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import FieldRole
from jounce.engine.ecs.schedule import SystemContext
from jounce.systems.pipeline import PIPELINE
from mixes import vehicle
from rigs import thing, variant

VAN = str(Path(__file__).parents[1] / "examples/van.glb")
RARE = [
    {
        **thing(Chassis={"drag_coefficient": 0.3}, Model={"file": VAN}),
        "children": {
            "hull": thing(CollisionNode={"node": "collision_body"}),
            "door": thing(Model={"node": "cabin"}),
        },
    },
    thing(Model={"file": VAN}, Collider={"mesh": VAN}),
    {"extends": "sedan", "children": {"front": thing(MacPherson={}, Alignment={"roll_center": 0})}},
    thing(Mover={}, Collider={}),
    thing(Course={}) | {"children": {"gate": thing(Checkpoint={})}},
    thing(Road={"points": [[0, 0, 1], [9, 0, 2]], "width": 6, "walls": 1}),
    variant(SteeringColumn={}, front={"MagicFormula": "touring"}),
    str(Path(__file__).parents[1] / "examples/crane.yaml"),
    str(Path(__file__).parents[1] / "examples/quadcopter.yaml"),
]

# A body's bounds: `finish_body` starts them from its shapes, and any other part may extend them.
ACCUMULATORS = {"Body.extent", "Body.radius", "Body.reach", "Body.stance"}
# These compare a new value with the one from the last set-up.
OWN_LAST_VALUES = {("Chassis.proportion", "scale_defaults"), ("Autopilot.route", "plan_route")}


class Trace:
    """Each access of set-up to a param or a derived field: by field of one component, in order."""

    def __init__(self, patch):
        self.accesses = defaultdict(list)
        self.ran, self._running = set(), None
        run = SystemContext.run

        def traced_run(context, query, entities=None):
            is_set_up = query.function.phase is Phase.SETUP
            self._running = (context, query.function.__name__) if is_set_up else None
            try:
                run(context, query, entities)
            finally:
                self._running = None

        patch.setattr(SystemContext, "run", traced_run)
        for kind in vars(descriptors).values():
            if isinstance(kind, type) and issubclass(kind, descriptors.Field):
                for name in vars(kind).keys() & {"__get__", "__set__", "store", "suggest"}:
                    patch.setattr(kind, name, self._traced(vars(kind)[name], name != "__get__"))

    def _traced(self, method, writes):
        def traced(field, part, *rest):
            is_derived = field.role in (FieldRole.PARAM, FieldRole.DERIVED)
            if self._running and is_derived and isinstance(part, Component):
                (context, name), self._running = self._running, None
                if part.entity and field.name not in ("entity", "authored"):
                    where = context, part.entity, f"{type(part).__name__}.{field.name}"
                    self.accesses[where].append((name, writes))
                    self.ran.add(name)
                self._running = context, name
            return method(field, part, *rest)

        return traced

    def _written(self):
        for (*_, field), accesses in self.accesses.items():
            if writers := [*dict.fromkeys(name for name, writes in accesses if writes)]:
                yield field, accesses, writers

    def overwritten(self):
        """The fields that several systems wrote on one component, with those systems."""
        return {(field, *writers) for field, _, writers in self._written() if len(writers) > 1}

    def read_early(self):
        """Each (field, system) where the system read it before its last writer wrote it."""
        found = set()
        for field, accesses, writers in self._written():
            early = accesses[: accesses.index((writers[-1], True))]
            # What extends an accumulator reads it too, once it has been started.
            started = accesses.index((writers[0], True))
            found |= {
                (field, name)
                for at, (name, writes) in enumerate(early)
                if not writes and not (name in writers and at > started)
            }
        return found


@pytest.fixture(scope="module")
def trace(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        trace, chance = Trace(patch), random.Random(0)
        for name in jounce.stock("levels"):
            jounce.World(name)
        xodr.world_of(tmp_path_factory.mktemp("map"), xodr.road(1))
        world = jounce.World()
        for source in (*jounce.stock("vehicles"), *jounce.stock("props"), *RARE):
            world.spawn(source)
        world.spawn({"components": ["TrafficLight"]})
        for _ in range(80):
            before = trace.accesses.copy()
            with contextlib.suppress(ContentError):
                world.spawn(vehicle(chance))
                continue
            trace.accesses = before  # Set-up goes on past a fault, with placeholders.
    return trace


def test_it_reaches_every_set_up_system_that_derives_something(trace):
    names = {each.__name__ for each in PIPELINE if each.phase is Phase.SETUP}
    idle = {
        "check_checkpoint",
        "check_actuator",
        "check_add_on",
        "check_seat",
        "check_texture_map",
        "check_wheel",
        "release_controls",
    }
    assert names - trace.ran <= idle


def test_each_derived_field_has_one_writer(trace):
    overwritten = trace.overwritten()
    assert sorted(each for each in overwritten if each[0] not in ACCUMULATORS) == []
    assert {each[1] for each in overwritten} == {"finish_body"}


def test_no_derived_field_is_read_before_it_is_written(trace):
    assert sorted(trace.read_early() - OWN_LAST_VALUES) == []


def test_the_trace_finds_an_overwrite_and_an_early_read(monkeypatch):
    @system(Phase.SETUP)
    def meddle(wheel: Wheel, tire: Tire, body: jounce.Parent[Body]) -> None:
        wheel.rest_load = tire.stiffness + body.mass

    trace, world = Trace(monkeypatch), jounce.World()
    world.add_system(meddle, before=systems.share_weight)
    world.spawn({**thing(Chassis={}), "children": {"wheel": thing((0, 0, -1), Wheel={})}})
    assert ("Wheel.rest_load", "meddle", "share_weight") in trace.overwritten()
    assert ("Tire.stiffness", "meddle") in trace.read_early()
