import itertools
import random
import socket

import pytest

import jounce
from jounce import Component, Refused, state
from jounce.apps.common.input.bindings import Action
from jounce.apps.network import server
from jounce.apps.network.client import Disconnected
from jounce.apps.network.protocol import INPUT, STATE, InputFrame
from jounce.components import Body, Chassis, Controls, Pawn, Seat
from jounce.engine.net.link import Link
from jounce.engine.net.messages import Unpacker
from jounce.engine.net.sockets import ClientSocket
from jounce.engine.serialization.container import to_json
from jounce.events import Boarded
from lan import keys


class Raw:
    """A client that sends whatever it is told to."""

    def __init__(self, net, greeting=None):
        self.net, self.caller, self.unpacker = net, ClientSocket(net.invite(), net.now), Unpacker()
        self.link, self.heads = self.caller.link, []
        net.others.append(self.pump)
        net.run(0.1)
        hello = {"secret": net.server.secret, "name": "", "vehicle": "sedan", "autopilot": False}
        self.link.send(to_json(net.host.signature | hello) if greeting is None else greeting)
        net.run(0.3)

    def pump(self):
        self.caller.receive(self.net.now)
        while self.link.messages:
            self.heads.append(self.unpacker.unpack(self.link.messages.popleft()).head)
        self.caller.flush(self.link, self.net.now)

    def ending(self):
        self.net.run(0.3)
        self.net.others.remove(self.pump)
        self.caller.socket.close()
        return next((head["end"] for head in self.heads if "end" in head), self.link.ending)


def change(throttle=0.0, heading=0.0, buttons=0, shift=0, command=0):
    return InputFrame(0, (throttle, 0, 0, 0, 0, heading, 0), buttons, shift, command).pack()


START = INPUT.pack(0, 0)
BAD_INPUT = [
    ([b"\1"], "malformed"),
    ([START + b"\0" * 7], "malformed"),
    ([INPUT.pack(0, 5)], "malformed"),
    ([START + change(command=200)], "malformed"),
    ([START + change(buttons=255)], "malformed"),
    ([START + change(shift=9)], "malformed"),
    ([START + change() * 38], "oversized"),
    ([START + change(float("nan"))], "not finite"),
    ([START + change(heading=float("inf"))], "not finite"),
    ([START + change(7.0)], "out of range"),
    ([START] * 400, "too frequent"),
    ([START + change(command=4) * 37], "too frequent"),
]


@pytest.mark.slow
def test_bad_input_drops_that_client_and_harms_nobody_else(lan):
    net, calm = lan(), lan()
    for each in net, calm:
        keys(each.join()).throttle = 1.0
        each.run(1)
    for datagrams, reason in BAD_INPUT:
        raw = Raw(net)
        assert len(net.host.players) == 2
        raw.link.send_datagrams(datagrams)
        assert reason in raw.ending()
        assert len(net.host.players) == 1
    net.run(0.1)
    calm.run(net.now - calm.now)
    (car,), (undisturbed,) = net.world.all(Chassis), calm.world.all(Chassis)
    assert net.world.get(car.entity, Body).position == pytest.approx(
        calm.world.get(undisturbed.entity, Body).position, abs=1e-6
    )
    assert not net.endings


def test_a_bad_greeting_is_refused(lan):
    net = lan()
    good = net.host.signature | {"secret": net.server.secret}
    for greeting in b"", b"[1]", b"\xff", b"[" * 50_000, to_json({"secret": 1}), to_json(good):
        assert Raw(net, greeting).ending() == "malformed greeting"
    assert "oversized" in Raw(net, b" " * 70_000).ending()
    raw = Raw(net)
    raw.link.send(b"{}")
    assert raw.ending() == "malformed greeting"
    raw = Raw(net)
    raw.link.quic.send_stream_data(4, b"another stream")
    assert "malformed" in raw.ending() and not net.host.players


@pytest.mark.slow
def test_stray_packets_change_nothing(lan):
    net, dice = lan(), random.Random(0)
    client = net.join()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stray:
        for _ in range(300):
            start = dice.choice([b"", b"\xc0\0\0\0\1\x08" + dice.randbytes(8) + b"\0\0\x44\x00"])
            stray.sendto(start + dice.randbytes(dice.choice([0, 5, 1300])), net.invite()[:2])
    keys(client).throttle = 1.0
    net.run(12)
    assert not net.endings and len(net.listener.links) == len(net.server._peers) == 1


def test_a_wrong_secret_is_refused_by_name(lan):
    net = lan()
    with pytest.raises(Disconnected, match="secret in the invite is wrong"):
        net.join(invite=lambda invite: invite._replace(secret="0" * 32))
    assert not net.host.players


def test_the_secret_is_never_sent_to_a_server_with_another_certificate(lan, monkeypatch):
    net, sent = lan(), []
    monkeypatch.setattr(Link, "send", lambda link, message: sent.append(message))
    with pytest.raises(Disconnected, match="certificate is not the one in the invite"):
        net.join(invite=lambda invite: invite._replace(fingerprint="0" * 64))
    assert not any(net.server.secret.encode() in each for each in sent)


def test_another_version_other_plugins_and_an_unknown_vehicle_are_refused_by_name(lan, monkeypatch):
    class Horn(Component):
        loud: bool = state(False)

    net = lan()
    with pytest.raises(Disconnected, match="plugins differ: only you have Horn"):
        net.join(plugins=[lambda world: world.register(Horn)])
    with pytest.raises(Disconnected, match=r"no vehicle `../sedan`; did you mean `sedan`"):
        net.join("../sedan")
    with pytest.raises(Disconnected, match="trailer cannot drive"):
        net.join("trailer")
    with pytest.raises(Disconnected, match="needs water"):
        net.join("speedboat")
    monkeypatch.setattr(jounce, "__version__", "9.9")
    with pytest.raises(Disconnected, match=r"the server has jounce .* and you have 9\.9"):
        net.join()
    assert not net.world.all(Chassis)


def test_a_name_is_only_text(lan):
    net = lan()
    net.join(name="\x1b[2Jevil" + "x" * 99)
    assert net.log == ["\\x1b[2Jevil" + "x" * 9 + " has joined"]


@pytest.mark.parametrize("interval", [1 / 40, 0.1, 0.5])
def test_states_follow_the_interval(lan, interval):
    net = lan(interval=interval)
    raw, steps = Raw(net), set()
    for _ in range(40):
        raw.link.send_datagrams([START])
        net.run(0.05)
        steps |= {STATE.unpack_from(each)[0] for each in raw.link.datagrams}
    steps = sorted(steps)
    assert {after - before for before, after in itertools.pairwise(steps)} == {
        round(120 * interval)
    }
    assert not raw.ending()


def test_a_crowd_keeps_within_each_players_bandwidth(lan):
    net = lan()
    for number in range(60):
        net.world.spawn({"extends": "sedan", "components": ["Autopilot"]}, (12 * number, 50))
    client = net.join()
    net.run(1)
    net.relays[client].down.clear()
    net.run(3)
    assert 20_000 < sum(size for _, size in net.relays[client].down) / 3 < 40_000
    seen, truth = ({b.entity: b for b in w.all(Body)} for w in (client.world, net.world))
    assert max((seen[e].position - truth[e].position).length() for e in truth) < 3


def test_a_silent_peer_times_out_frees_its_seat_and_costs_no_growing_memory(lan):
    net = lan()
    rider, driver = net.join("pawn"), net.join("raider")
    raider = net.world.get(driver.entity, Pawn).vehicle
    net.world.place(
        rider.entity,
        (net.world.get(raider, Body).position.x, net.world.get(raider, Body).position.y + 2.5),
    )
    rider.send_command(Action.BOARD)
    net.run(0.5)
    keys(driver).throttle = 1.0
    net.run(0.5)
    net.relays[driver].loss = 1.0
    link = next(k for k, peer in net.server._peers.items() if peer.remote.name == "Player 2")
    net.run(4.5)
    assert len(link.quic._datagrams_pending) <= 2 and len(net.host.players) == 2
    net.run(3)

    assert [seat.occupant for seat in net.world.children(raider, Seat)] == [0, rider.entity]
    assert net.world.get(raider, Controls).throttle == 0 and "timed out" in net.log[-1]
    assert len(net.listener.links) == len(net.server._peers) == 1
    rider.connection.close()
    net.clients.clear()
    net.run(1)
    assert not net.world.all(Body) and net.log[-1] == "Player 1 has gone: left"


def test_a_handler_that_fails_is_reported_and_the_game_goes_on(lan):
    net = lan()
    net.world.on(Boarded, lambda event: 1 / 0)
    client = net.join()
    keys(client).throttle = 1.0
    net.run(1.5)
    assert "ZeroDivisionError" in net.log[-1] and not net.endings
    assert net.world.get(client.entity, Body).velocity.x > 1


def test_a_level_that_nobody_could_join_is_refused_at_the_start(lan, monkeypatch):
    monkeypatch.setattr(server, "LARGEST", server.MOST_BACKLOG + 10**5)
    with pytest.raises(Refused, match="nobody could join"):
        lan("hills")


def test_while_a_long_message_is_under_way_the_server_does_not_wait_for_its_next_step(lan):
    net = lan()
    client = net.join()
    net.run(0.5)
    assert net.server.next_update(net.now) > net.now + server.ACK_WAIT
    net.server._say_to_all(random.Random(0).randbytes(10**5).hex())
    assert net.server.next_update(net.now) <= net.now + server.ACK_WAIT
    net.run(1)
    assert len(client.lines) == 1 and not net.endings
