"""The client: it sends its input, predicts its own vehicle, and interpolates the rest."""

from __future__ import annotations

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from jounce import World
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.replica_session import set_systems
from jounce.apps.network import protocol
from jounce.apps.network.clock_sync import ClockSync
from jounce.apps.network.connection import Connection
from jounce.apps.network.protocol import COMMANDS, NO_LAG, STATE, InputFrame, InputQueue
from jounce.components import Controls
from jounce.engine.assets import files
from jounce.engine.ecs.names import qualified_name
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.record import Event
from jounce.engine.ecs.system import System
from jounce.engine.errors import printable
from jounce.engine.interrupts import atomic
from jounce.engine.net.invite import Invite
from jounce.engine.net.messages import Message, Unpacker
from jounce.engine.net.replica import Replica
from jounce.engine.runtime.world import snapshotter_of
from jounce.engine.serialization.recorder import Recorder
from jounce.engine.serialization.world_state import Words

MAX_PREDICTION = 1.5  # s that it simulates in one go, and that it runs ahead of the last state.


class Disconnected(Exception):
    """The link to the server has ended. The message says why."""


class Client:
    """A player's end of a network game, with client-side prediction and reconciliation.

    Call `poll` until it is true, and then `advance` in each frame. `world` is the one to draw, and
    `entity` is the player in it. A second world runs ahead of the server, to predict that.
    `game_systems` are those that the server's game may have added to its world, beyond its
    plugins'.
    """

    def __init__(
        self,
        invite: Invite,
        vehicle: str = "sedan",
        *,
        name: str = "",
        autopilot: bool = False,
        plugins: Iterable[Callable[[World], object]] = (),
        game_systems: Iterable[System] = (),
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        plugins = tuple(plugins)
        self._predicted, self.world = World(plugins=plugins), World(plugins=plugins)
        self._game_systems = tuple(game_systems)
        hello = protocol.signature(self.world)
        hello |= {"name": name, "vehicle": vehicle, "autopilot": autopilot}
        self.connection = Connection(invite, hello, 1 / self.world.dt, clock)
        self.entity = 0
        self.lines: deque[str] = deque(maxlen=8)  # What the server has said, to be shown.
        self.corrections: deque[float] = deque(maxlen=10_000)  # m, to the player's vehicle.
        self._unpacker = Unpacker()
        self._recorder: Recorder | None = None
        self._commands: deque[int] = deque()
        self._states: list[tuple[tuple[int, ...], bytes]] = []
        self._early: list[Message] = []  # What came together with the world.

    def poll(self) -> bool:
        """Take in what has arrived, and return whether the world has. Raises `Disconnected`."""
        self.connection.pump()
        data, _ = self.connection.take()
        with self._untrusted():
            messages = self._read(data)
            if messages:
                self._begin(messages[0])
                self._early = messages[1:]
        return bool(self.entity)

    def send_command(self, action: Action) -> None:
        """Ask the server to board, to couple, and so on."""
        self._commands.append(COMMANDS.index(action))

    def record(self) -> Recorder:
        """Start a replay of the world that is drawn."""
        self._recorder = self.world.record(self.entity)
        return self._recorder

    def advance(self, work_controls: Callable[[], object] = lambda: None) -> None:
        """Bring `world` up to now. Before each step, a function may work the player's controls."""
        clock, replica = self.connection.steps(), self._replica
        self._sync.advance(clock)
        present = min(self._sync.predicted_step, self._confirmed + MAX_PREDICTION / self.world.dt)
        for _ in range(int(present) - replica.step):
            work_controls()
            self._sample_input(self._controls)
            with self._untrusted():
                self._predict(replica.step + 1)
                if self._recorder:
                    self._record_step(self._recorder, present - replica.step)
        self.connection.pump()
        data, datagrams = self.connection.take()
        with self._untrusted():
            messages, self._early = self._early + self._read(data), []
            events = self._reconcile(messages, datagrams, clock)
            self._sync.advance(clock)
            self._show(
                self._sync.interpolated_step, min(max(present - replica.step, 0.0), 1.0), clock
            )
            for each in events:
                snapshotter_of(self.world).announce(each)
                if self._recorder:
                    self._recorder.note(each)

    @contextmanager
    def _untrusted(self) -> Iterator[None]:
        """Guard the use of the server's data: no file can be opened, and any fault disconnects."""
        try:
            with files.only({}):
                yield
        except Disconnected:
            raise
        except Exception as error:
            problem = f"the server sent what cannot be used: {type(error).__name__}: {error}"
            raise Disconnected(printable(problem[:300])) from error

    def _read(self, data: list[bytes]) -> list[Message]:
        messages = list(map(self._unpacker.unpack, data))
        for head, _ in messages:
            if "end" in head:
                raise Disconnected(printable(str(head["end"])[:500]))
        if ending := self.connection.ending:
            answered = self.connection.was_answered
            raise Disconnected(printable(ending) if answered else "no server answers there")
        return messages

    def _begin(self, welcome: Message) -> None:
        head = welcome.head
        predicted, shown = snapshotter_of(self._predicted), snapshotter_of(self.world)
        rate, interval = 1 / self.world.dt, int(head["interval"])
        for world in self._predicted, self.world:
            known = *snapshotter_of(world).schedule.systems, *self._game_systems
            set_systems(world, list(head["systems"]), known)
        self._replica = Replica(predicted, shown, protocol.URGENT)
        self._replica.skip_to(int(head["step"]))
        self._replica.apply(self._replica.read(welcome))
        self._replica.confirm(protocol.predicted_trees(self._predicted, int(head["player"])))
        kinds = (kind for kind in predicted.kinds() if issubclass(kind, Component))
        predicted.store.filled.update(k for k in kinds if qualified_name(k) in head["components"])
        self._controls = self.world.get(int(head["player"]), Controls)
        # How many frames the server has applied; and the last of those, then all since.
        self._applied, self._unapplied = 0, [InputFrame.of(self._controls)]
        self._queue = InputQueue(self._unapplied[0])
        self._sync, self._confirmed = ClockSync(rate, interval), self._replica.step
        self.entity = int(head["player"])
        self._shown_at = self.connection.steps()
        self._show(self._confirmed, 1.0, self._shown_at)
        self._predicted.step(0)  # Compiles, which may take a minute.
        self._shown_at = self.connection.steps()

    def _reconcile(
        self, messages: list[Message], datagrams: list[bytes], clock: float
    ) -> list[dict[type[Event], Words]]:
        """Rewind to the last confirmed state, apply the server's, and replay the input since.

        Returns the events that the server has sent.
        """
        self._states += ((STATE.unpack_from(each), each[STATE.size :]) for each in datagrams)
        states = sorted(each for each in self._states if each[0][0] >= self._confirmed)[-16:]
        for head, _ in messages:
            self.lines += [printable(str(head["say"])[:200])] if head.get("say") else []
            for name in head.get("keys", {}).keys() & set(protocol.SET_BY_COMMANDS):
                setattr(self._controls, name, head["keys"][name])
        updates = [self._replica.read(each) for each in messages if "step" in each.head]
        changes = [each for each in updates if each.roots or each.tuned]
        events = [each.state.events for each in updates]
        if not changes and all(head[0] == self._confirmed for head, _ in states):
            self._states = states  # The rest of a state that is in use can wait for the next.
            return events
        self._states = []
        replica, present, held = self._replica, self._replica.step, self._controls.copy()
        replica.rewind()
        for each in changes:
            replica.apply(each)
        self._controls.row()[:] = held.row()
        for header, group in itertools.groupby(states, lambda each: each[0]):
            step, received, applied, lag = header
            count = min(max(applied - self._applied, 0), len(self._unapplied) - 1)
            self._queue = InputQueue(self._unapplied[0], self._unapplied[1 : count + 1])
            self._predict(step)
            replica.correct(data for _, data in group)
            self._confirmed, self._applied = step, self._applied + count
            del self._unapplied[:count]
            self.connection.note_received(received)
            if lag != NO_LAG:
                self._sync.note_lag(clock, lag)
        replica.confirm(protocol.predicted_trees(self._predicted, self.entity))
        self._queue = InputQueue(self._unapplied[0], self._unapplied[1:])
        self._predict(present)
        moved = replica.smooth_error()
        if states:
            self._sync.note_state(clock, self._confirmed)
        if states and replica.step == present:
            self.corrections.append(
                moved.get(protocol.carrier_of(self._predicted, self.entity), 0.0)
            )
        return events

    def _predict(self, until: int) -> None:
        """Simulate up to a step, with the input that waits in the queue."""
        replica, queue, world = self._replica, self._queue, self._predicted
        if until - replica.step > MAX_PREDICTION / world.dt:
            replica.skip_to(until)
        controls = world.get(self.entity, Controls)
        while (step := replica.step) < until:
            queue.apply(controls, step)
            world.step(max(min(queue.waiting[0].step if queue.waiting else until, until) - step, 1))

    def _sample_input(self, controls: Controls) -> None:
        """Send the controls if they have changed: a press at once, and an axis every other step."""
        last, step = self._unapplied[-1], self._replica.step
        command = self._commands.popleft() if self._commands else 0
        frame = InputFrame.of(controls, max(step, last.step), command)
        has_moved = frame.values != last.values or frame.aux != last.aux
        if frame.has_press_since(last) or (has_moved and step > last.step + 1):
            self._unapplied.append(frame)
            self._queue.waiting.append(frame)
            self.connection.send(frame)
        controls.shift = 0

    def _show(self, past: float, blend: float, clock: float) -> None:
        """Update the world that is drawn, all but the player's controls."""
        held, own = self._controls.copy(), protocol.predicted_trees(self._predicted, self.entity)
        self._replica.show(past, own, blend, max(clock - self._shown_at, 0.0) * self.world.dt)
        self._controls.row()[:] = held.row()
        self._shown_at = max(clock, self._shown_at)

    @atomic  # Or Ctrl-C could leave the recording with half a step.
    def _record_step(self, recorder: Recorder, early: float) -> None:
        self._show(self._sync.interpolated_step - early, 1.0, self.connection.steps() - early)
        recorder.before_step()
        recorder.after_step()
