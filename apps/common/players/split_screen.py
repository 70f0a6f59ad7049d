"""Shares a window among its players, and draws the 3D scene for each."""

import math
from collections.abc import Sequence
from dataclasses import replace

from jounce.apps.common.picture import Picture
from jounce.apps.common.players.mirror import Mirror
from jounce.apps.common.players.slot import PlayerSlot
from jounce.engine.math import Vec3
from jounce.engine.render.arrays import to_vec3
from jounce.engine.render.camera import Camera
from jounce.engine.render.opengl.render_targets import Viewport, WindowRenderTarget
from jounce.systems.view.poses import Poses

BORDER = 1 / 240  # Between views and round mirrors, as a share of the window's height.
BORDER_COLOUR = 0.05, 0.07, 0.1
SIDE_BY_SIDE = 2.1  # The aspect ratio of a window, beyond which it is split from top to bottom.


def split(count: int, size: tuple[int, int]) -> list[Viewport]:
    """The parts of a window for one to four players, in reading order."""
    across, up = (max(side, 1) for side in size)
    gap = _border(up)
    width, height = (max((side - gap) // 2, 1) for side in (across, up))
    right, top = across - width, up - height
    quarters = [(x, y, width, height) for y in (top, 0) for x in (0, right)]
    if count in (1, 4):
        return quarters if count == 4 else [(0, 0, across, up)]
    if across > SIDE_BY_SIDE * up:
        halves, small = [(0, 0, width, up), (right, 0, width, up)], quarters[1::2]
    else:
        halves, small = [(0, top, across, height), (0, 0, across, height)], quarters[2:]
    return halves if count == 2 else [halves[0], *small]


def aim_cameras(
    slots: Sequence[PlayerSlot], size: tuple[int, int], poses: Poses, elapsed: float
) -> None:
    """Give each player their part of a window, and move their camera on by some real seconds."""
    for slot, rect in zip(slots, split(len(slots), size), strict=True):
        slot.rect, slot.text_scale = rect, (max(size[1], 1) / rect[3]) ** 0.4
        stock = slot.session.camera(poses, elapsed)
        stretch = (rect[2] / rect[3]) / (max(size[0], 1) / max(size[1], 1))
        slot.director.update(stock if abs(stretch - 1) < 0.1 else _fitted(stock, stretch), elapsed)


def draw_views(
    slots: Sequence[PlayerSlot],
    mirrors: Sequence[Mirror] | None,
    target: WindowRenderTarget,
    picture: Picture,
    poses: Poses,
) -> None:
    """Draw each player's view, with these `mirrors` and their own, and play the sound.

    With None for `mirrors`, not even their own are drawn.
    """
    target.bind()
    if len(slots) > 1:
        target.fill((0, 0, *target.size), BORDER_COLOUR)
    for slot in slots:
        view = target.pixels(slot.rect)
        picture.draw_view(slot.camera, poses, view)
        shown = [] if mirrors is None else [*mirrors, *slot.mirrors]  # A function may remove one.
        for mirror in (each for each in shown if each.is_shown(slot.director.is_stock)):
            x, y, width, height = mirror.rect(view)
            if camera := mirror.camera(slot.session, poses):
                edge = _border(target.size[1])
                target.fill(
                    (x - edge, y - edge, width + 2 * edge, height + 2 * edge), BORDER_COLOUR
                )
                flipped = x + width, y, -width, height
                picture.draw_view(camera, poses, flipped if mirror.flip else (x, y, width, height))
    picture.listen([slot.camera for slot in slots], poses)


def ray_through(
    slots: Sequence[PlayerSlot], point: tuple[float, float], length: float
) -> tuple[Vec3, Vec3]:
    """The ends of the ray through a point of the window, from the camera of the nearest view."""

    def offset(slot: PlayerSlot) -> tuple[float, float]:
        x, y, width, height = slot.rect
        return 2 * (point[0] - x) / width - 1, 2 * (point[1] - y) / height - 1

    slot = min(slots, key=lambda each: max(map(abs, offset(each))))
    camera, (_, _, width, height) = slot.camera, slot.rect
    way = to_vec3((*offset(slot), 1.0) @ camera.rays(width / height)).unit()
    return camera.position, camera.position + way * length


def _border(height: int) -> int:
    return max(round(BORDER * height), 1)


def _fitted(camera: Camera, stretch: float) -> Camera:
    """A stock camera, for a view whose aspect ratio is `stretch` times the window's.

    To keep its vertical field would distort the sides, and to keep the horizontal one would crop
    the vehicle. This lies between the two, and a narrower field loses more sky than ground.
    """
    fov = 2 * math.atan(math.tan(camera.fov / 2) / stretch**0.3)
    dip = camera.basis[1] * (0.3 * max(camera.fov - fov, 0.0) * camera.gaze.length())
    return replace(camera, target=camera.target - dip, fov=fov)
