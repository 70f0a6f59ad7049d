"""Changes YAML text so that it holds new data, and leaves every other character as it was.

A library that loads a file and dumps it again lays all of it out anew. Here the parser only says
where each value stands, and the text there is replaced.
"""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from jounce.apps.authoring.yaml import emitter
from jounce.engine.assets.yaml import syntax
from jounce.engine.assets.yaml.syntax import NULLS

_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_GAP = r"(?:\s|#[^\r\n]*+)*+"
_COMMA = re.compile(rf"{_GAP}(,)[ \t]*")
_DASH = re.compile(rf"{_GAP}(?:&\S+{_GAP})?(-)")
_COLON = re.compile(rf"{_GAP}:")

Keys = tuple[str, ...]


@dataclass
class _YamlNode:
    """A parser's event, with the offsets in the text at which its value starts and ends."""

    event: Any
    start: int
    end: int
    children: list[_YamlNode] = field(default_factory=list)  # A mapping's keys and values by turns.
    bracketed: bool = False


@dataclass
class _Member:
    """An item of a list, or a key with its value."""

    start: int
    end: int


def update_text(text: str, data: Any) -> str:
    """Edit YAML text to hold `data`. An alias stays while what it stands for is wanted there."""
    editor = _TextEditor(text)
    editor.change(editor.root, data, ())
    chunks, done = [], 0
    for start, end, new in sorted(editor.edits, key=lambda edit: edit[:2]):
        chunks += [text[done:start], new]
        done = max(done, end)
    return "".join(chunks) + text[done:]


class _TextEditor:
    """Compares a document with new data, and collects `edits` as (start, end, replacement)."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.edits: list[tuple[int, int, str]] = []
        self._anchors: dict[str | None, Any] = {}  # What each stands for in the new text.
        self._newline = next(iter(re.findall("\r\n|\n|\r", text)), "\n")
        self._lines = [0, *(each.end() for each in _BREAK.finditer(text)), len(text)]
        events = iter(syntax.parsed(text, list))
        self.root = next(n for e in events if (n := self._node(e, events)) and not _is_null(n))

    def _node(self, event: Any, events: Iterator[Any]) -> _YamlNode | None:
        if not isinstance(event, yaml.NodeEvent):
            return None
        node = _YamlNode(event, self._offset(event.start_mark), self._offset(event.end_mark))
        if isinstance(event, yaml.CollectionStartEvent):
            while child := self._node(last := next(events), events):
                node.children.append(child)
            node.bracketed = bool(event.flow_style) and self.text[node.end - 1] in "[{"
            node.end = self._offset(last.end_mark) if node.bracketed else node.children[-1].end
        elif getattr(event, "style", "") in ("|", ">"):
            node.end = len(self.text[: node.end].rstrip())
        if isinstance(event, yaml.MappingStartEvent):
            for key, value in zip(node.children[::2], node.children[1::2], strict=True):
                if value.start == value.end:  # The parser puts a missing value at the next token.
                    colon = _COLON.match(self.text, key.end)
                    end = colon.end() if colon else key.end
                    spaced = event.flow_style and self.text.startswith(" ", end)  # `a:,` is wrong.
                    value.start = value.end = end + bool(spaced)
            node.end = node.end if node.bracketed else node.children[-1].end
        return node

    def _offset(self, mark: Any) -> int:
        return min(self._lines[mark.line] + int(mark.column), len(self.text))

    def change(self, node: _YamlNode, new: Any, keys: Keys, key: _YamlNode | None = None) -> None:
        """Make a node hold new data. `key` is the node before its colon, unless it is in a list."""
        event = node.event
        if isinstance(event, yaml.AliasEvent):
            if self._anchors.get(event.anchor, ...) != new:
                self._replace(node, new, key)
            return
        if isinstance(event, yaml.ScalarEvent):
            done = new == (None if _is_null(node) else event.value)
        elif isinstance(event, yaml.MappingStartEvent):
            done = isinstance(new, dict) and self._change_mapping(node, new, keys)
        else:
            done = isinstance(new, list) and self._change_list(node, new, keys)
        if not done:
            self._replace(node, new, key)
        if event.anchor:
            self._anchors[event.anchor] = new

    def _replace(self, node: _YamlNode, new: Any, key: _YamlNode | None) -> None:
        self._drop_anchors(node)
        anchor = None if isinstance(node.event, yaml.AliasEvent) else node.event.anchor
        text = emitter.flow(new) if key or anchor or node is self.root else emitter.item(new)
        text = f"&{anchor} {text}" if anchor else text
        if key and (node.start == node.end or (node.children and not node.event.flow_style)):
            # What stood on the lines below now follows the key, ahead of any comment there.
            rest = self.text[key.end : min(self._line_end(key.end), node.end)]
            comment = re.search(r"\s+#.*", rest)
            self.edits.append((key.end, node.end, f": {text}{comment[0] if comment else ''}"))
        else:
            self.edits.append((node.start, node.end, text))

    def _drop_anchors(self, node: _YamlNode) -> None:
        """Forget the anchors within a node that is going, so that their aliases are written out."""
        for child in node.children:
            self._drop_anchors(child)
        if not isinstance(node.event, yaml.AliasEvent):
            self._anchors.pop(node.event.anchor, None)

    def _change_mapping(self, node: _YamlNode, new: dict[str, Any], keys: Keys) -> bool:
        """Edit a mapping entry by entry. Returns False if it must be replaced whole."""
        pairs = list(zip(node.children[::2], node.children[1::2], strict=True))
        names = [self._value(key) for key, _ in pairs]
        bare = node.event.flow_style and not node.bracketed  # As in `[Tire: sport]`.
        if not names or (bare and list(new) != names):
            return not (names or new)
        kept, merged = [], {}
        for index, (name, (key, value)) in enumerate(zip(names, pairs, strict=True)):
            if name in new:
                self.change(key, name, keys)
                self.change(value, new[name], (*keys, name), key)
                kept.append(index)
            elif name == "<<" and (base := self._merged(value)) and base.keys() <= new.keys():
                self.change(value, self._value(value), keys, key)
                merged = base
                kept.append(index)
            else:
                self._drop_anchors(value)
        added: dict[int, list[Any]] = {}
        after = kept[0] if merged else -1
        for name, each in new.items():
            if name in names:
                after = names.index(name)
            elif merged.get(name, ...) != each:
                added.setdefault(after, []).append((name, each))
        if not kept:
            return False

        def lines(entry: Any) -> list[str]:
            if node.event.flow_style:
                return [emitter.pair(*entry)]
            return (emitter.child if _is_children(keys) else emitter.entry)(*entry)

        self._edit_members(node, [_Member(k.start, v.end) for k, v in pairs], kept, added, lines)
        return True

    def _change_list(self, node: _YamlNode, new: list[Any], keys: Keys) -> bool:
        """Edit a list item by item. Returns False if it must be replaced whole."""
        old = [_label(self._value(each)) for each in node.children]
        matched = _matches(old, [_label(each) for each in new])
        if old and new and not matched:
            matched = {0: 0}
        if not matched:
            return not (old or new)
        members, done = [], node.start
        for index, child in enumerate(node.children):
            if index in matched:
                self.change(child, new[matched[index]], (*keys, ""))
            else:
                self._drop_anchors(child)
            dash = None if node.event.flow_style else _DASH.match(self.text, done)
            members.append(_Member(dash.start(1) if dash else child.start, child.end))
            done = child.end
        added: dict[int, list[Any]] = {}
        after, sources = -1, {target: source for source, target in matched.items()}
        for index, each in enumerate(new):
            if index in sources:
                after = sources[index]
            else:
                added.setdefault(after, []).append(each)

        def lines(each: Any) -> list[str]:
            return [emitter.item(each)] if node.event.flow_style else emitter.component(each)

        self._edit_members(node, members, list(matched), added, lines)
        return True

    def _edit_members(
        self,
        node: _YamlNode,
        members: list[_Member],
        kept: list[int],
        added: dict[int, list[Any]],
        lines: Callable[[Any], list[str]],
    ) -> None:
        """Drop the members that are not kept, and add others after those that are, or after −1."""
        first = members[0].start
        column = first - self._line_start(first)
        gap = ", " if node.event.flow_style else self._newline + " " * column
        leading = [each for index, entries in added.items() if index < kept[0] for each in entries]
        for each in leading:
            self._insert(members[kept[0]].start, gap.join(lines(each)) + gap)
        for index in (index for index in added if index >= kept[0]):
            end = members[max(each for each in kept if each <= index)].end
            text = "".join(gap + line for each in added[index] for line in lines(each))
            self._insert(end if node.event.flow_style else self._line_end(end), text)
        for index in sorted(set(range(len(members))) - set(kept)):
            if node.event.flow_style:
                self._drop_in_flow(members, index, is_last=index > kept[-1])
            else:
                self._drop_lines(members, index, is_leading=index < kept[0])

    def _drop_in_flow(self, members: list[_Member], index: int, is_last: bool) -> None:
        """Delete a member, with the comma before it if it ends the list, or else the one after."""
        start, end = members[index].start, members[index].end
        if is_last and self.text[members[index - 1].end : start].strip() == ",":
            start = members[index - 1].end
        elif comma := _COMMA.match(self.text, end):
            self.edits.append((comma.start(1), comma.end(), ""))
        self.edits.append((start, end, ""))

    def _drop_lines(self, members: list[_Member], index: int, is_leading: bool) -> None:
        """Delete a member's lines, with any comment at their end."""
        start, end = members[index].start, self._line_end(members[index].end)
        line, first = self._line_start(start), members[0].start
        if is_leading and self.text[self._line_start(first) : first].strip():  # After a dash.
            self.edits.append((start, members[index + 1].start, ""))
        elif is_leading:
            self.edits.append((line, end + 1 + self.text.startswith("\r\n", end), ""))
        else:
            self.edits.append((line - 1 - self.text.endswith("\r\n", 0, line), end, ""))

    def _insert(self, at: int, text: str) -> None:
        self.edits.append((at, at, text))

    def _line_start(self, at: int) -> int:
        return max(self.text.rfind("\n", 0, at), self.text.rfind("\r", 0, at)) + 1

    def _line_end(self, at: int) -> int:
        found = _BREAK.search(self.text, at)
        return found.start() if found else len(self.text)

    def _value(self, node: _YamlNode) -> Any:
        """What a node would hold if it were left alone."""
        if isinstance(node.event, yaml.AliasEvent):
            return self._anchors.get(node.event.anchor)
        if isinstance(node.event, yaml.ScalarEvent):
            return None if _is_null(node) else node.event.value
        values = [self._value(each) for each in node.children]
        if isinstance(node.event, yaml.SequenceStartEvent):
            return values
        return dict(zip(values[::2], values[1::2], strict=True))

    def _merged(self, node: _YamlNode) -> dict[str, Any]:
        """What `<<` brings in: of two mappings, the first counts."""
        value = self._value(node)
        listed = value if isinstance(value, list) else [value]
        if not all(isinstance(each, dict) for each in listed):
            return {}
        return {name: each for other in reversed(listed) for name, each in other.items()}


def _label(data: Any) -> str:
    """What tells an item from the others in its list: a component's name, or else all of it."""
    if isinstance(data, dict) and len(data) == 1:
        return str(next(iter(data)))
    return data if isinstance(data, str) else emitter.flow(data)


def _matches(old: list[str], new: list[str]) -> dict[int, int]:
    """Which new item each old one becomes. Numbers and points change in place; names do not."""
    named = any(label[:1].isalpha() for label in old)
    if len(old) == len(new) and not named:
        return {index: index for index in range(len(old))}
    matched: dict[int, int] = {}
    for how, start, end, low, high in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if how == "equal" or not named:
            matched |= zip(range(start, end), range(low, high), strict=False)
    return matched


def _is_null(node: _YamlNode) -> bool:
    event = node.event
    return isinstance(event, yaml.ScalarEvent) and event.value in NULLS and not event.style


def _is_children(keys: Keys) -> bool:
    """Whether these keys lead to the mapping of an entity's children."""
    return len(keys) % 2 == 1 and set(keys[::2]) == {"children"}
