"""A bad network on loopback: it passes UDP between one client and a server, late and not always."""

import contextlib
import heapq
import itertools
import random
import socket

HEADERS = 28  # Bytes of IP and UDP on each packet.


class Relay:
    def __init__(self, server_port, round_trip=0.1, jitter=0.02, loss=0.05, seed=0):
        """Each way takes half the round trip, give or take half the jitter."""
        self.round_trip, self.jitter, self.loss = round_trip, jitter, loss
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.socket.setblocking(False)
        self.port = self.socket.getsockname()[1]
        self.down, self.up = [], []  # The time and size of each packet, lost or not.
        self._server, self._client = ("127.0.0.1", server_port), None
        self._dice, self._order, self._flying = random.Random(seed), itertools.count(), []

    def pump(self, now):
        with contextlib.suppress(OSError):
            while True:
                data, sender = self.socket.recvfrom(2048)
                down = sender == self._server
                self._client = self._client if down else sender
                (self.down if down else self.up).append((now, len(data) + HEADERS))
                delay = self.round_trip / 2 + self.jitter * (self._dice.random() - 0.5)
                if self._dice.random() >= self.loss:
                    to = self._client if down else self._server
                    heapq.heappush(self._flying, (now + delay, next(self._order), data, to))
        while self._flying and self._flying[0][0] <= now:
            self.socket.sendto(*heapq.heappop(self._flying)[2:])
