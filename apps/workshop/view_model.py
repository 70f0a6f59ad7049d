"""The tuning panel's view model: its state and commands, apart from how it is drawn."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from jounce import Component, ContentError, Refused, part
from jounce.apps.authoring.inspection import LEVEL_COMPONENTS
from jounce.apps.console import extras
from jounce.apps.console.terminal import UsageError
from jounce.apps.workshop.entity_editor import EntityEditor
from jounce.apps.workshop.telemetry import export
from jounce.apps.workshop.telemetry.channels import Channel
from jounce.apps.workshop.telemetry.logger import DataLogger
from jounce.apps.workshop.vehicle_editor import VehicleEditor
from jounce.components import Body, Chassis, Mount, Pawn, Seat, Wheel
from jounce.engine import writing
from jounce.engine.assets import files
from jounce.engine.assets.blueprints.parts import folders_of
from jounce.engine.assets.blueprints.requirements import with_required
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.fields import REQUIRED
from jounce.engine.runtime.world import loader_of

LOG_DURATION = 60.0  # s


class PanelModel:
    """The view model for one vehicle.

    Commands are queued while a frame is drawn, and run by `run_commands` before the next step.
    """

    def __init__(self, editor: VehicleEditor, channels: list[Channel]) -> None:
        self.editor, self.world = editor, editor.world
        self.logger = DataLogger(editor.world, editor.vehicle, channels, LOG_DURATION)
        self.message, self.failed = "", False
        self.changes: list[str] = []
        self.warnings: list[str] = []
        self._commands: list[Callable[[], str | None]] = []
        self._entities: tuple[int, list[EntityEditor]] = -1, []
        self._status_revision = -1
        self._stock_parts: dict[type[Component], dict[str, Component]] = {}

    @property
    def entities(self) -> list[EntityEditor]:
        """The vehicle's entity editors, found anew whenever the world's revision changes."""
        if self._entities[0] != self.world.revision:
            self._entities = self.world.revision, self.editor.entities()
        return self._entities[1]

    def run_commands(self) -> None:
        """Run the queued commands. The last one's result or error becomes the `message`."""
        commands, self._commands = self._commands, []
        for command in commands:
            try:
                self.message, self.failed = command() or "", False
            except (ContentError, Refused, UsageError, writing.WriteError) as error:
                self.show_error(str(error))

    def show_error(self, problem: str) -> None:
        """Put a problem in the panel's status line."""
        self.message, self.failed = problem, True

    def update_status(self) -> None:
        """Bring `changes` and `warnings` up to date. That is too slow for the middle of a drag."""
        if self._status_revision != self.world.revision:
            self._status_revision, self.warnings = self.world.revision, self.editor.warnings()
            try:
                self.changes = self.editor.changes()
            except Refused as error:
                self.changes, self.warnings = [], [f"it cannot be saved: {error}", *self.warnings]

    def edit(self, change: Callable[[], object]) -> None:
        """Queue a change. If it is refused, the message says why, and nothing has changed."""
        self._commands.append(lambda: self.editor.apply(change))

    def attach(self, entity: EntityEditor, kind: type[Component], name: str | None = None) -> None:
        """Queue the adding or replacing of a component: the stock part `name`, or the defaults."""
        self.message, self.failed = f"Fitting the {kind.__name__}…", False  # It may need compiling.
        if name is None and _needs_value(kind):  # A stock part has one.
            name = next(iter(self.stock_parts(kind)), None)
        self.edit(lambda: entity.attach(kind, name))

    def revert(self) -> None:
        """Queue a reload, which drops every unsaved change."""

        def command() -> str:
            self.editor.reload()
            return "It is as its files have it."

        self._commands.append(command)

    def save(self, name: str | None = None) -> None:
        """Queue a save. `name` is that of a new file, as someone typed it."""

        def command() -> str:
            return f"Saved {self.editor.save(None if name is None else _typed_path(name))}"

        self._commands.append(command)

    def suggested_name(self) -> str:
        """An unused name for a new file, beside the vehicle's own if it has one."""
        own, stem = self.editor.path, self.editor.stem.rstrip("0123456789").removesuffix("_tuned")
        beside = own.parent if own and own.parent != Path.cwd() else Path()
        return str(writing.unused(beside / f"{stem}_tuned.yaml"))

    def export(self, suffix: str) -> None:
        """Queue an export of the graphs into the current folder, as ".csv" or ".png"."""

        def command() -> str:
            logger, path = self.logger, writing.unused(Path(f"{self.editor.stem}_graphs{suffix}"))
            if not logger.series() or not len(logger.traces()[0]):
                raise Refused("nothing has been recorded yet; add a graph, and let it run")
            if suffix == ".png":
                extras.require("plot", "a PNG file")
                content = export.png(logger, logger.channels, self.editor.title)
            else:
                content = export.csv(*logger.traces())
            writing.write({path: content}, writing.never_overwrite, rescue=True)
            return f"Saved {path.absolute()}"

        self._commands.append(command)

    def tunable(self, entity: EntityEditor) -> list[type[Component]]:
        """The components to show for an entity: not the game's own, but a child's `Mount` too."""
        kinds = [kind for kind in entity.kinds() if kind not in self.editor.excluded]
        shown = [kind for kind in kinds if kind.params() or not entity.required_by(kind)]
        return [*shown, Mount] if entity.keys else shown

    def search(self, text: str) -> Iterator[tuple[EntityEditor, type[Component], list[Field]]]:
        """The params whose paths, such as `front.Tire.side_grip`, have all of these words."""
        words = text.lower().split()
        for entity in self.entities:
            for kind in self.tunable(entity):
                paths = {field: entity.path(kind, field.name).lower() for field in kind.params()}
                if fields := [f for f in paths if all(word in paths[f] for word in words)]:
                    yield entity, kind, fields

    def is_removable(self, entity: EntityEditor, kind: type[Component]) -> bool:
        """Whether a component may go: not one that another requires, nor the chassis or a seat."""
        return kind not in (Mount, Chassis, Pawn, Seat) and not entity.required_by(kind)

    def addable(self, entity: EntityEditor) -> list[type[Component]]:
        """The components that an entity lacks and could be given. Set-up may yet refuse one."""
        known, misplaced = loader_of(self.world).known, Body if entity.keys else Wheel
        return [
            kind
            for _, kind in sorted(known.items())
            if not (entity.has(kind) or kind in self.editor.excluded or kind in LEVEL_COMPONENTS)
            and misplaced not in with_required(kind)
            and (not _needs_value(kind) or self.stock_parts(kind))
        ]

    def stock_parts(self, kind: type[Component]) -> dict[str, Component]:
        """The stock parts of a type, by name."""
        if kind not in self._stock_parts:
            self._stock_parts[kind] = {}
            for name in files.stock(*folders_of(kind)):
                with contextlib.suppress(ContentError):  # Someone may be editing it.
                    self._stock_parts[kind][name] = part(kind, name)
        return self._stock_parts[kind]


def _typed_path(name: str) -> Path:
    path = Path(os.path.expanduser(name.strip().strip("\"'")))
    if not path.name or path.name == "..":
        raise Refused("give the new file a name, such as `mine.yaml`")
    return path if path.suffix.lower() in (".yaml", ".yml") else Path(f"{path}.yaml")


def _needs_value(kind: type[Component]) -> bool:
    return any(field.declared.default is REQUIRED for field in kind.params())
