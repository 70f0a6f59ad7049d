"""Stateless particles of smoke and fire: each one's place and size are a formula of its age."""

import math
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.dice import Dice
from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Record, Service
from jounce.engine.math import UP, Vec3
from jounce.engine.render.arrays import unit
from jounce.engine.render.instances import Instance
from jounce.engine.render.materials import Colour, Material
from jounce.engine.render.meshes.mesh import Mesh
from jounce.systems.view.poses import Poses

MAX_PARTICLES = 500
DRAG = 3.0  # 1/s


class ParticleStyle(NamedTuple):
    """The look and motion of a kind of particle. Lengths and speeds are for a source of size 1."""

    colour: Colour
    opacity: float
    life: float
    first_radius: float
    last_radius: float
    scatter: float
    """The speed at which a particle leaves in a random direction."""
    rise: float
    """The speed at which a particle floats up, or sinks, on Earth."""
    material: Material = Material.SMOKE


TIRE_SMOKE = ParticleStyle((0.93, 0.93, 0.95), 0.6, 1.5, 0.7, 3.4, 1.5, 1.6)
DUST = ParticleStyle((0.74, 0.65, 0.48), 0.5, 1.2, 0.7, 3.0, 1.5, 1.0)
SOOT = ParticleStyle((0.2, 0.19, 0.19), 0.6, 2.6, 0.1, 0.75, 0.4, 1.3)
FIRE = ParticleStyle((1.0, 0.48, 0.1), 0.95, 0.7, 0.36, 0.14, 0.6, 1.0, Material.FLAME)
FIREBALL = ParticleStyle((1.0, 0.55, 0.14), 0.95, 0.55, 0.12, 0.3, 0.6, 0.3, Material.FLAME)
BLAST_SMOKE = ParticleStyle((0.27, 0.25, 0.24), 0.8, 2.2, 0.05, 0.36, 0.6, 0.22)
SPARK = ParticleStyle((1.0, 0.8, 0.35), 0.95, 0.45, 0.07, 0.03, 5.0, -1.5, Material.FLAME)
SPRAY = ParticleStyle((0.95, 0.97, 1.0), 0.7, 0.7, 0.12, 0.5, 0.9, -1.3)
MIST = ParticleStyle((0.9, 0.93, 0.97), 0.22, 0.6, 0.6, 2.4, 1.5, 1.0)


class Burst(Record):
    """Particles that were emitted together, with a copy of their `ParticleStyle`."""

    count: int
    born: float
    start: Vec3
    velocity: Vec3
    size: float
    colour: Vec3
    opacity: float
    life: float
    first_radius: float
    last_radius: float
    scatter: float
    rise: float
    material: float


class Particles(Service):
    """A ring buffer of bursts, in which a new one replaces the oldest, and their instances."""

    ring: Buffer[Burst]
    emitted: int
    gravity: float = EARTH
    drawn: Buffer[Instance]

    def __init__(self) -> None:
        super().__init__(ring=Buffer(Burst, np.zeros(MAX_PARTICLES, Burst.dtype)))

    def emit(
        self,
        style: ParticleStyle,
        count: int,
        time: float,
        point: Vec3,
        velocity: Vec3,
        size: float,
    ) -> None:
        """Emit a burst of `count` particles, from a source of some size at a point."""
        self.ring[self.emitted % MAX_PARTICLES] = Burst(
            count=count,
            born=time,
            start=point,
            velocity=velocity,
            size=size,
            colour=style.colour,
            opacity=style.opacity,
            life=style.life,
            first_radius=style.first_radius,
            last_radius=style.last_radius,
            scatter=style.scatter,
            rise=style.rise,
            material=style.material.value,
        )
        self.emitted += 1


@routine
def update_particles(particles: Particles, poses: Poses) -> None:
    """Fill `drawn` with the newest live particles. A burst's number seeds their random spread.

    Under linear drag k, a particle that starts at velocity v has moved v·(1 − exp(−k·t))/k.
    """
    drawn = particles.drawn
    drawn.clear()
    for back in range(min(particles.emitted, MAX_PARTICLES)):
        number = particles.emitted - 1 - back
        burst, dice = particles.ring[number % MAX_PARTICLES], Dice(seed=number << 10)
        age = max(poses.time - burst.born, 0.0)
        for _ in range(burst.count if age < burst.life else 0):
            size, shade = burst.size * (0.7 + 0.5 * dice.roll()), 0.88 + 0.12 * dice.roll()
            spent = age / (burst.life * (0.6 + 0.4 * dice.roll()))
            thrown = Vec3(_gaussian(dice), _gaussian(dice), _gaussian(dice)) * (
                burst.scatter * size
            )
            if spent < 1 and len(drawn) < MAX_PARTICLES:
                flown = (burst.velocity + thrown) * (-math.expm1(-DRAG * age) / DRAG)
                grown = (burst.last_radius - burst.first_radius) * math.sqrt(spent)
                # Against a drag that is linear, buoyancy and weight give a speed in proportion.
                risen = burst.rise * particles.gravity / EARTH * size * age
                particle = Instance(
                    position=burst.start + flown + UP * risen,
                    scale=Vec3(size, size, size) * (burst.first_radius + grown),
                    colour=burst.colour * shade,
                    opacity=min(burst.opacity * (1 - spent), 0.999),
                    material=burst.material,
                )
                drawn.append(particle)


def _gaussian(dice: Dice) -> float:
    """A nearly normal random number, of deviation 1: the sum of three uniform ones."""
    return 2 * (dice.roll() + dice.roll() + dice.roll()) - 3


def _icosahedron() -> Mesh:
    """An icosahedron of radius 1, shaded smooth."""
    golden = (1 + math.sqrt(5)) / 2
    corners = np.array(
        [np.roll((0, a, b), n) for a in (1, -1) for b in (golden, -golden) for n in range(3)]
    )
    triples = np.array(list(combinations(range(12), 3)))
    sides = np.linalg.norm(corners[triples] - corners[np.roll(triples, 1, axis=1)], axis=2)
    faces = triples[sides.max(axis=1) < 2.1]
    outward = np.linalg.det(corners[faces])[:, None] > 0
    mesh = Mesh.of(unit(corners), corners, np.where(outward, faces, faces[:, ::-1]))
    return replace(mesh, casts_shadow=False)


PARTICLE_MESH = _icosahedron()
