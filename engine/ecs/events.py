"""Events: gathered during a step, then handed to Python in the order in which they happened."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar

from jounce.engine.ecs.memory import INDEX, Buffer
from jounce.engine.ecs.record import Event

E = TypeVar("E", bound=Event)


class EventList(Buffer[E]):
    """This step's events of one type, each numbered among the events of all types."""

    def __init__(self, kind: type[E], tally: ctypes.c_int64) -> None:
        super().__init__(kind)
        self._tally = tally
        self.header[INDEX] = ctypes.addressof(tally)

    def append(self, item: E) -> None:
        self._tally.value += 1
        item.sequence = self._tally.value
        super().append(item)


class Post:
    """Keeps the event lists and the handlers. It holds a handler until it is unsubscribed."""

    def __init__(self) -> None:
        self.tally = ctypes.c_int64(0)
        self._lists: dict[type[Event], EventList[Any]] = {}
        self._handlers: dict[type[Event], dict[object, Callable[[Any], object]]] = {}

    def list_of(self, kind: type[E]) -> EventList[E]:
        if kind not in self._lists:
            self._lists[kind] = EventList(kind, self.tally)
        return self._lists[kind]

    def subscribe(self, kind: type[E], handler: Callable[[E], object]) -> Callable[[], None]:
        if not (isinstance(kind, type) and issubclass(kind, Event) and callable(handler)):
            raise TypeError("write world.on(SomeEvent, handler), as in world.on(Touch, print)")
        handlers, ticket = self._handlers.setdefault(kind, {}), object()
        handlers[ticket] = handler

        def unsubscribe() -> None:
            handlers.pop(ticket, None)

        return unsubscribe

    def collect(self) -> list[Event]:
        """Empty the lists. Returns the events that someone wants."""
        wanted: list[Event] = []
        for kind, events in self._lists.items():
            if self._handlers.get(kind):
                wanted += (event.copy() for event in events)
            events.clear()
        self.tally.value = 0
        return sorted(wanted, key=lambda event: event.sequence)

    def deliver(self, events: list[Event]) -> None:
        """Call the handlers. If one raises, the rest still hear; then the first error is raised."""
        errors = []
        for event in events:
            handlers = self._handlers[type(event)]
            for ticket in list(handlers):
                try:
                    if ticket in handlers:
                        handlers[ticket](event)
                except Exception as error:
                    errors.append(error)
        if errors:
            raise errors[0]
