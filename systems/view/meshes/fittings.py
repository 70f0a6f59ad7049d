"""What components add to any built-in body: hitches, launchers, seats, lamps and springs."""

import math

import numpy as np

from jounce.engine.math import Vec3
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh, merge, mirrored_pair
from jounce.engine.render.meshes.shapes import (
    bevelled_box,
    box,
    cylinder,
    extrude,
    lathe,
    loft,
    rod,
    sphere,
)
from jounce.systems.view.meshes.palette import STEEL, TRIM, UNDERSIDE

_ONTO_X = (0, 1, 0), math.pi / 2


def drawbar(size: Vec3, hitch: Vec3) -> Mesh:
    """A trailer's drawbar: an A-frame from the nearer end of the box to a coupler."""
    end, tube = math.copysign(0.46 * size.x, hitch.x), 0.024 * size.y
    level = float(np.clip(hitch.z, -0.4 * size.z, 0.4 * size.z))
    arms = [rod((end, side * size.y, level), hitch, tube, 4) for side in (0.36, 0, -0.36)]
    coupler = bevelled_box((6 * tube, 3 * tube, 2.6 * tube), tube / 2).moved(hitch)
    return merge([merge(arms).coloured(TRIM), coupler.coloured(STEEL)])


def tow_ball(size: Vec3, hitch: Vec3) -> Mesh:
    """A ball on a neck, on a bar from under the box."""
    tube = 0.022 * size.y
    neck = hitch - Vec3(0.0, 0.0, 2.6 * tube)
    root = math.copysign(0.42 * size.x, hitch.x), hitch.y, max(neck.z, -0.45 * size.z)
    bar = merge([rod(root, neck, tube, 4), rod(neck, hitch, 0.55 * tube)]).coloured(TRIM)
    return merge([bar, sphere(1.1 * tube, 8).moved(hitch).coloured(STEEL)])


def fifth_wheel(size: Vec3, hitch: Vec3) -> Mesh:
    """A tractor's coupling plate, with a throat that opens to the rear, on a pedestal."""
    half = extrude([(0.17, 0), (0.15, 0.13), (0, 0.19), (-0.22, 0.12), (-0.03, 0.015)], 0.02)
    plate = mirrored_pair(half).moved((0, 0, -0.01)).coloured(STEEL)
    base = box((0.16, 0.3, 0.08)).moved((0.02, 0, -0.06)).coloured(TRIM)
    return merge([plate, base]).scaled(size.y).moved(hitch)


def kingpin(size: Vec3, hitch: Vec3) -> Mesh:
    """A semitrailer's pin, under its rubbing plate."""
    plate = cylinder(0.2, 0.02, 10).moved((0, 0, 0.01)).coloured(TRIM)
    return merge([plate, cylinder(0.015, 0.07, 6).coloured(STEEL)]).scaled(size.y).moved(hitch)


def stand() -> Mesh:
    """A trailer's stand: a leg from the origin down to z = −1."""
    sleeve = cylinder(0.06, 0.7, 6).moved((0, 0, -0.15)).coloured(TRIM)
    leg = lathe([(0, -1), (0.16, -1), (0.16, -0.97), (0.04, -0.95), (0.04, -0.5)], 6)
    return merge([sleeve, leg.coloured(STEEL)])


def pedestal(place: Vec3, scale: float) -> Mesh:
    """The post that a launcher turns on."""
    post = lathe([(0.2, -1), (0.09, -0.7), (0.07, -0.14), (0.16, -0.12), (0, -0.1)], 8)
    return (
        post.coloured(TRIM)
        .scaled((scale, scale, max(place.z + 0.1 * scale, scale / 2)))
        .moved(place)
    )


def launcher() -> Mesh:
    """A grenade launcher, which points along X and turns about the origin."""
    tube = lathe([(0.085, 0.2), (0.085, 0.8), (0.12, 0.82), (0.12, 1), (0.08, 1)], 8).coloured(TRIM)
    bore = lathe([(0.08, 1), (0, 0.8)], 8).coloured(UNDERSIDE)
    drum = cylinder(0.16, 0.16, 8).turned((1, 0, 0), math.pi / 2).moved((-0.05, 0.21, 0))
    shield = box((0.03, 0.24, 0.36)).turned((0, 0, 1), 0.35).moved((0.28, 0.22, 0.04))
    breech = bevelled_box((0.62, 0.26, 0.26), 0.04)
    return merge(
        [merge([tube, bore]).turned(*_ONTO_X), breech, drum.coloured(STEEL), mirrored_pair(shield)]
    )


def seat_back(place: Vec3, scale: float) -> Mesh:
    """The back of a seat whose mount is at `place`."""
    back = bevelled_box((0.12, 0.42, 0.72), 0.04).turned((0, 1, 0), -0.15).moved((-0.22, 0, -0.2))
    return back.coloured(TRIM).scaled(scale).moved(place)


def headlamp(radius: float) -> Mesh:
    """A round lamp that faces X, on top of a short bracket."""
    shell = lathe([(0, -1.4), (0.8, -1), (1.15, 0), (1, 0.1)], 8).coloured(TRIM)
    lens = lathe([(1, 0.1), (0, 0.3)], 8).with_material(Material.LAMP)
    bracket = lathe([(0.3, -2.2), (0.3, 0)], 5).coloured(TRIM).moved((-0.5, 0, 0))
    return merge([merge([shell, lens]).turned(*_ONTO_X), bracket]).scaled(radius)


def link() -> Mesh:
    """A suspension arm of radius 1, from z = 0 to 1."""
    return lathe([(1, 0), (1, 1)], 5).coloured((0.3, 0.31, 0.34))


def coil() -> Mesh:
    """A spring of radius 1 round a damper, from z = 0 to 1."""
    angle = np.linspace(0, 6 * math.tau, 6 * 7 + 1)[:, None]
    wire = np.array([(1, 0), (0.72, 0.026), (0.72, -0.026), (1, 0)])  # Its section: radius, and z.
    radius, z = wire[:, 0], wire[:, 1] + 0.24 + 0.68 * angle / angle[-1]
    helix = np.dstack([radius * np.cos(angle), radius * np.sin(angle), z])
    damper = lathe(
        [(0.3, 0), (0.3, 0.2), (1, 0.21), (0.5, 0.23), (0.5, 0.93), (1, 0.94), (0, 1)], 6
    )
    return merge([damper.coloured(STEEL), loft(helix[:, ::-1]).coloured((0.95, 0.75, 0.12))])


def differential() -> Mesh:
    """Half of a live axle's housing, of radius 1 at z = 0, which narrows to its tube at z = 1."""
    return lathe([(1, 0), (0.95, 0.3), (0.6, 0.7), (0.3, 1), (0, 1)], 8).coloured(TRIM)
