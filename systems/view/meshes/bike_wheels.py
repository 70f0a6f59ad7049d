"""The open wheels of bikes. Each is of radius 1 and width 1, on the Y axis."""

import math

import numpy as np

from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.render.meshes.shapes import box, cylinder, lathe
from jounce.systems.view.meshes.wheel import ALLOY, BLURRED_ALLOY, BRAKE, RUBBER

SEGMENTS = 28


def cast_wheel() -> Mesh:
    """A motorcycle's wheel: a fat round tire, five spokes and a brake disc on each side."""
    discs = [cylinder(0.42, 0.05).moved((0, 0, side)) for side in (-0.3, 0.3)]
    parts = [_spokes(5, 0.72, 0.09, 0.16).coloured(BRAKE), merge(discs).coloured(BLURRED_ALLOY)]
    return _wheel(0.28, [*parts, cylinder(0.14, 0.8, 8).coloured(BRAKE)])


def wire_wheel() -> Mesh:
    """A bicycle's wheel: a thin tire, and many wires."""
    return _wheel(
        0.1, [merge([_spokes(16, 0.9, 0.012, 0.14), cylinder(0.07, 2.5, 8)]).coloured(ALLOY)]
    )


def _spokes(count: int, length: float, breadth: float, width: float) -> Mesh:
    spoke = box((length, breadth, width)).moved((length / 2, 0, 0))
    return merge(spoke.turned((0, 0, 1), turn * math.tau / count) for turn in range(count))


def _wheel(depth: float, middle: list[Mesh]) -> Mesh:
    """A tire so deep, on a rim round the parts in the middle."""
    angles, inner = np.linspace(-math.pi / 2, math.pi / 2, 7), 1 - depth
    crown = np.column_stack([1 - 0.7 * depth * (1 - np.cos(angles)), np.sin(angles) / 2])
    tire = lathe([(inner, -0.42), *crown, (inner, 0.42)], SEGMENTS).coloured(RUBBER)
    rim = lathe([(inner, 0.42), (inner - 0.05, 0), (inner, -0.42)], SEGMENTS).coloured(ALLOY)
    return merge([tire, rim, *middle]).turned((1, 0, 0), -math.pi / 2)
