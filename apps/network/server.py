"""The authoritative server: it takes the players' input, steps the world, and sends its state."""

from __future__ import annotations

import hmac
import math
import secrets
import struct
from collections.abc import Callable
from typing import Any

from jounce import Refused
from jounce.apps.console.plugins import describe_failure
from jounce.apps.network import protocol
from jounce.apps.network.host import Host, RemotePlayer
from jounce.apps.network.protocol import INPUT, NO_LAG, STATE, InputFrame, InputQueue
from jounce.components import Controls
from jounce.engine.ecs.names import qualified_name, short_name
from jounce.engine.ecs.query import Clock
from jounce.engine.errors import printable
from jounce.engine.net.link import LARGEST_DATAGRAM, LEAST_WINDOW, TIMEOUT, Link, TokenBucket
from jounce.engine.net.messages import LARGEST, BlobCache, Message, Packer
from jounce.engine.net.publisher import Priorities, Publisher
from jounce.engine.net.sockets import LARGEST_MESSAGE, ServerSocket
from jounce.engine.runtime.world import snapshotter_of
from jounce.engine.serialization.container import from_json

BANDWIDTH = 28_000  # Bytes of state a second, to each.
MOST_PLAYERS = 32
FLUSH_INTERVAL = 0.05  # s. Acknowledgements wait for the state, to share its packet, but no longer.
ACK_WAIT = 0.001  # s between looks for acknowledgements, while a long message is under way.
LONGEST_STALL = 0.25  # s. Any more is dropped, and not caught up with.
CLOSE_DELAY = 1.0  # s for which a last message is sent again, before the link is closed.
MOST_WAITING = 600  # Input frames.
MOST_BACKLOG = 4 * 2**20  # Bytes, beyond the world itself.
LONGEST_NAME = 20


class _Peer:
    """What the server keeps for one connection. `remote` is its player, once it is admitted."""

    def __init__(self, link: Link, now: float, blobs: BlobCache) -> None:
        self.link, self.heard = link, now
        self.remote: RemotePlayer | None = None
        self.dropped_at: float | None = None
        self.packer, self.priorities = Packer(blobs), Priorities()
        self.inputs, self.commands = TokenBucket(120), TokenBucket(10)
        self.queue = InputQueue(InputFrame.of(Controls()))
        self.received, self.lag, self.most_backlog = 0, NO_LAG, MOST_BACKLOG

    def send(self, message: Message) -> int:
        """Send a message reliably. Returns its size in bytes."""
        data = self.packer.pack(message)
        self.link.send(data)
        return len(data)


class Server:
    """Serves a `Host` on a socket. Call `update` at each `next_update`, with the time in seconds.

    It sends a state every `interval` seconds, and gives `report` the lines for its log.
    """

    def __init__(
        self,
        host: Host,
        listener: ServerSocket,
        now: float,
        interval: float = 0.05,
        report: Callable[[str], object] = lambda line: None,
    ) -> None:
        self.host, self.secret = host, secrets.token_hex(16)
        self._listener, self._report = listener, report
        self._snapshotter = snapshotter_of(host.world)
        self._clock = self._snapshotter.context.service(Clock)
        known = {
            *host.signature["parts"],
            *map(qualified_name, self._snapshotter.schedule.needed()),
        }
        self._publisher = Publisher(self._snapshotter, protocol.URGENT, known)
        self._peers: dict[Link, _Peer] = {}
        self._every = max(math.ceil(interval / self._clock.dt - 1e-6), 1)
        self._began = self._flushed = now
        self._faults = TokenBucket(0.5)
        self._published = self._clock.steps
        self._blobs = BlobCache()
        self._prepare_welcome()

    def update(self, now: float) -> None:
        """Receive from every peer, take the steps that are due, and send what is due."""
        self._listener.receive(now)
        for link in self._listener.links.keys() - self._peers.keys():
            self._peers[link] = _Peer(link, now, self._blobs)
        for peer in list(self._peers.values()):
            self._receive_from(peer, now)
        self._began += max(now - self._began - self._clock.time - LONGEST_STALL, 0.0)
        while self._clock.time + self._clock.dt <= now - self._began + 1e-9:
            self._step(now)
        due = self._clock.steps - self._published >= self._every
        if due:
            self._publish(now)
        due |= now - self._flushed > FLUSH_INTERVAL + self._clock.dt
        for link, peer in self._peers.items():
            if due or not peer.remote or link.backlog > LARGEST_DATAGRAM:
                self._listener.flush(link, now)
        self._flushed = now if due else self._flushed

    def next_update(self, now: float) -> float:
        """The next step's time; or sooner, since QUIC sends a long message a few packets a go."""
        sending = (link for link in self._peers if link.backlog > LEAST_WINDOW)
        timers = (min(link.quic.get_timer() or math.inf, now + ACK_WAIT) for link in sending)
        return min([self._began + self._clock.time + self._clock.dt, *timers])

    def close(self, now: float) -> None:
        """Tell every peer that the server has closed, and close the socket."""
        for link in self._peers:
            link.close(protocol.CLOSED)
            self._listener.flush(link, now)
        self._listener.socket.close()

    def _prepare_welcome(self) -> None:
        """Compress the level now, so that the game does not stall for each newcomer."""
        whole = self._publisher.baseline()
        size = sum(map(len, whole.sections.values())) + MOST_BACKLOG
        if size > LARGEST or len(Packer(self._blobs).pack(whole)) + MOST_BACKLOG > LARGEST_MESSAGE:
            raise Refused(
                f"nobody could join this level, of {size >> 20} MB: a player takes "
                f"{LARGEST >> 20} MB at most, and {LARGEST_MESSAGE >> 20} MB once it is compressed"
            )

    def _receive_from(self, peer: _Peer, now: float) -> None:
        link = peer.link
        if peer.dropped_at is None:
            try:
                while link.messages:
                    self._admit(peer, link.messages.popleft(), now)
                while link.datagrams:
                    self._take_input(peer, link.datagrams.popleft(), now)
                if link.ending or now - peer.heard > TIMEOUT or link.backlog > peer.most_backlog:
                    raise Refused(link.ending or "timed out")
            except Refused as reason:
                self._drop(peer, str(reason), now)
        if peer.dropped_at is not None:
            link.messages.clear()
            link.datagrams.clear()
            if now - peer.dropped_at > CLOSE_DELAY:
                link.close("dropped")
        if link.is_over:
            del self._peers[link]

    def _drop(self, peer: _Peer, reason: str, now: float) -> None:
        peer.send(Message({"end": reason}))
        peer.link.send_datagrams([])
        remote, peer.remote, peer.dropped_at = peer.remote, None, now
        if remote:
            self.host.dismiss(remote)
            self._report(f"{remote.name} has gone: {reason}")
            self._say_to_all(f"{remote.name} has gone")

    def _admit(self, peer: _Peer, data: bytes, now: float) -> None:
        hello = _hello(data, expected=peer.remote is None)
        if not hmac.compare_digest(hello["secret"].encode(errors="replace"), self.secret.encode()):
            raise Refused("the secret in the invite is wrong")
        _compare(self.host.signature, hello)
        if len(self.host.players) >= MOST_PLAYERS:
            raise Refused(f"the server is full, with {MOST_PLAYERS} players")
        name = printable(hello["name"][:LONGEST_NAME]).strip()[:LONGEST_NAME]
        remote = self.host.admit(name, hello["vehicle"], hello["autopilot"])
        self._report(f"{remote.name} has joined")
        self._say_to_all(f"{remote.name} has joined")
        self.host.world.step(0)
        self._broadcast()  # The others hear of its vehicle; it gets that with all the rest.
        welcome = {
            "player": remote.player.entity,
            "interval": self._every,
            "systems": [*map(qualified_name, self._snapshotter.schedule.systems)],
            "components": sorted(map(qualified_name, self._snapshotter.store.filled)),
        }
        peer.remote, peer.heard = remote, now
        peer.queue = InputQueue(InputFrame.of(remote.player.controls))
        whole = self._publisher.baseline()
        peer.most_backlog += peer.send(Message(whole.head | welcome, whole.sections))

    def _take_input(self, peer: _Peer, data: bytes, now: float) -> None:
        if peer.remote is None or not peer.inputs.permits(now):
            raise Refused("too frequent input" if peer.remote else "input before a greeting")
        try:
            clock, first = INPUT.unpack_from(data)
            frames = InputFrame.unpack_all(data[INPUT.size :])
        except (ValueError, struct.error) as error:
            raise Refused(str(error) if type(error) is ValueError else "malformed input") from None
        if first > peer.received:
            raise Refused("malformed input")
        new, soon = frames[peer.received - first :], self._clock.steps + 2 / self._clock.dt
        peer.queue.waiting += (each if each.step < soon else each._replace(step=0) for each in new)
        peer.received += len(new)
        peer.heard, peer.lag = now, max(peer.lag, min(self._clock.steps - clock, 2**31 - 1))
        if len(peer.queue.waiting) > MOST_WAITING:
            raise Refused("too frequent input")

    def _step(self, now: float) -> None:
        step = self._clock.steps
        for peer in self._peers.values():
            remote = peer.remote
            if remote and (action := peer.queue.apply(remote.player.controls, step)):
                if not peer.commands.permits(now):
                    self._drop(peer, "too frequent input", now)
                elif self.host.world.has(remote.player.entity, Controls):
                    line = self.host.run_command(remote, action)
                    taken = {
                        name: getattr(remote.player.controls, name)
                        for name in protocol.SET_BY_COMMANDS
                    }
                    peer.send(Message({"say": line, "keys": taken}))
        try:
            self.host.world.step()
        except Exception as error:
            if self._clock.steps == step:  # A system has failed, and would do so again.
                raise
            if self._faults.permits(now):
                self._report(f"A handler failed: {describe_failure(error)}")

    def _publish(self, now: float) -> None:
        self._published = self._clock.steps
        self.host.update()
        self.host.world.step(0)
        spent = self._broadcast()
        self._publisher.sample()
        budget = int(BANDWIDTH * min(self._every * self._clock.dt, 0.25))
        for peer in self._peers.values():
            if peer.remote and not self.host.world.has(peer.remote.player.entity, Controls):
                self._drop(peer, "the game has removed your player", now)
            if peer.remote:
                own = protocol.predicted_trees(self.host.world, peer.remote.player.entity)
                entries = self._publisher.entries(peer.priorities, own, max(budget - spent, 0))
                head = STATE.pack(self._clock.steps, peer.received, peer.queue.applied, peer.lag)
                peer.link.send_datagrams(_datagrams(head, entries))
                peer.lag = NO_LAG

    def _broadcast(self) -> int:
        """Send every player the trees that have changed, and the events. Returns the size."""
        update = self._publisher.update()
        peers = (peer for peer in self._peers.values() if peer.remote)
        return max((peer.send(update) for peer in peers), default=0) if update else 0

    def _say_to_all(self, line: str) -> None:
        for peer in self._peers.values():
            if peer.remote:
                peer.send(Message({"say": line}))


def _hello(data: bytes, expected: bool) -> dict[str, Any]:
    try:
        hello = dict(from_json(data))
    except (ValueError, TypeError, RecursionError):
        raise Refused("malformed greeting") from None
    wanted = {"secret": str, "version": str}
    if not expected or any(type(hello.get(name)) is not kind for name, kind in wanted.items()):
        raise Refused("malformed greeting")
    return hello


def _compare(ours: dict[str, Any], hello: dict[str, Any]) -> None:
    if hello["version"] != ours["version"]:
        raise Refused(
            f"the server has jounce {ours['version']}, and you have {hello['version'][:40]}"
        )
    wanted = {"parts": dict, "name": str, "vehicle": str, "autopilot": bool}
    if any(type(hello.get(name)) is not kind for name, kind in wanted.items()):
        raise Refused("malformed greeting")
    here, there = ours["parts"], hello["parts"]
    differences = {
        "only the server has": here.keys() - there.keys(),
        "only you have": there.keys() - here.keys(),
        "you have another": {
            name for name in here.keys() & there.keys() if here[name] != there[name]
        },
    }

    def listed(names: set[str]) -> str:
        every = here | there
        return ", ".join(sorted(short_name(each, every) for each in names)[:5])[:200]

    if found := [f"{how} {listed(names)}" for how, names in differences.items() if names]:
        raise Refused(
            f"the plugins differ: {'; '.join(found)}. Give the same --plugin as the server"
        )


def _datagrams(head: bytes, entries: list[bytes]) -> list[bytes]:
    datagrams = [head]
    for entry in entries:
        if len(datagrams[-1]) + len(entry) > LARGEST_DATAGRAM:
            datagrams.append(head)
        datagrams[-1] += entry
    return datagrams
