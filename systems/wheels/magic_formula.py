"""Pacejka's Magic Formula for steady combined slip, in its versions 5.2 (PAC2002) and 6.1.

Each force is y = D·sin(C·atan(B·x − E·(B·x − atan(B·x)))) + Sv, at x = slip + Sh, and is then
weighted by the other slip. The symbols are those of Tire and Vehicle Dynamics, section 4.3.2. Turn
slip is left out. Axes are ISO's: x forward, y left and z up.
"""

import math

from jounce.components.wheels.tire_coefficients import TireCoefficients
from jounce.engine.ecs.records.record import Record
from jounce.engine.elementary import atan, cos, exp, sin, tan

_TINY = 1e-9  # Keeps a divisor from 0.


class TireState(Record):
    """An operating point of a tire, and what `evaluate` finds there."""

    load: float
    kappa: float  # The slip ratio.
    alpha: float  # The tangent of the slip angle.
    gamma: float  # The camber angle.
    speed: float
    pressure: float  # 0 is the file's.
    grip_scale: float = 1.0

    fx: float
    fy: float
    mz: float
    mu_x: float  # Peak friction.
    mu_y: float
    kx: float  # Stiffnesses at no slip.
    ky: float
    chord_x: float  # The slopes of the chords from each curve's centre to this slip.
    chord_y: float

    dfz: float  # The load's and the pressure's excess over the nominal, as shares of it.
    dpi: float
    friction: float  # Multiplies LMUX and LMUY.
    by_cy: float
    alpha_r: float  # The slip from where the side force is 0.
    fy_weighted: float  # The side force, less that which the slip ratio induces.


def evaluate(p: TireCoefficients, at: TireState) -> None:
    """Work out the forces and the aligning torque at an operating point whose load is above 0."""
    at.dfz, at.dpi = at.load / (p.fnomin * p.lfzo) - 1.0, pressure_excess(p, at.pressure)
    at.friction = at.grip_scale
    if p.lmuv != 0.0 and p.longvl > 0.0:  # Friction falls with the speed of sliding.
        sliding = abs(at.speed) * math.sqrt(at.kappa * at.kappa + at.alpha * at.alpha)
        at.friction /= 1.0 + p.lmuv * sliding / p.longvl
    _longitudinal_force(p, at)
    upright = 0.0
    if p.version == 6 and at.gamma != 0.0:  # Its trail is that of the force without camber.
        _lateral_force(p, at, 0.0)
        upright = at.fy_weighted
    _lateral_force(p, at, sin(at.gamma) * p.lgay)
    _aligning_torque(p, at, upright if p.version == 6 and at.gamma != 0.0 else at.fy_weighted)


def pressure_excess(p: TireCoefficients, pressure: float) -> float:
    """How far a pressure, or at 0 the file's, is above the nominal one, as a share of that."""
    pressure = pressure if pressure > 0.0 else p.inflpres
    return pressure / p.nompres - 1.0 if pressure > 0.0 and p.nompres > 0.0 else 0.0


def _longitudinal_force(p: TireCoefficients, at: TireState) -> None:
    fz, dfz, dpi, lmux = at.load, at.dfz, at.dpi, p.lmux * at.friction
    gamma = at.gamma * p.lgax
    mu = (p.pdx1 + p.pdx2 * dfz) * (1.0 + (p.ppx3 + p.ppx4 * dpi) * dpi)
    mu *= (1.0 - p.pdx3 * gamma * gamma) * lmux
    k = fz * (p.pkx1 + p.pkx2 * dfz) * exp(p.pkx3 * dfz) * p.lkx
    k *= 1.0 + (p.ppx1 + p.ppx2 * dpi) * dpi
    x = at.kappa + (p.phx1 + p.phx2 * dfz) * p.lhx
    c = p.pcx1 * p.lcx
    e = (p.pex1 + (p.pex2 + p.pex3 * dfz) * dfz) * (1.0 - p.pex4 * _sign(x)) * p.lex
    y = mu * fz * sin(_angle(k / _nonzero(c * mu * fz) * x, c, e))
    sv = fz * (p.pvx1 + p.pvx2 * dfz) * p.lvx * lmux

    b = (p.rbx1 + p.rbx3 * sin(gamma) ** 2) * _cos_atan(p.rbx2 * at.kappa) * p.lxal
    weight = _weight(at.alpha, p.rhx1, b, p.rcx1, p.rex1 + p.rex2 * dfz)
    at.fx, at.mu_x, at.kx = (y + sv) * weight, mu, k
    at.chord_x = (y / x if abs(x) > _TINY else k) * weight


def _lateral_force(p: TireCoefficients, at: TireState, gamma: float) -> None:
    fz, dfz, dpi, lmuy = at.load, at.dfz, at.dpi, p.lmuy * at.friction
    fz0, gamma2 = p.fnomin * p.lfzo, gamma * gamma
    mu = (p.pdy1 + p.pdy2 * dfz) * (1.0 + (p.ppy3 + p.ppy4 * dpi) * dpi)
    mu *= (1.0 - p.pdy3 * gamma2) * lmuy
    stiffest = fz0 * (p.pky2 + p.pky5 * gamma2) * (1.0 + p.ppy2 * dpi)  # The load at which it is.
    k = p.pky1 * fz0 * (1.0 + p.ppy1 * dpi) * (1.0 - p.pky3 * abs(gamma)) * p.lky
    k = _nonzero(k * sin(p.pky4 * atan(fz / _nonzero(stiffest))))
    sv_camber = fz * (p.pvy3 + p.pvy4 * dfz) * gamma * p.lkyc * lmuy
    sv = fz * (p.pvy1 + p.pvy2 * dfz) * p.lvy * lmuy + sv_camber
    sh = (p.phy1 + p.phy2 * dfz) * p.lhy + p.phy3 * gamma * p.lkyc
    if p.version == 6:
        camber_stiffness = fz * (p.pky6 + p.pky7 * dfz) * (1.0 + p.ppy5 * dpi) * p.lkyc
        sh += (camber_stiffness * gamma - sv_camber) / k
    x, c = at.alpha + sh, p.pcy1 * p.lcy
    e = 1.0 + p.pey5 * gamma2 - (p.pey3 + p.pey4 * gamma) * _sign(x)
    e *= (p.pey1 + p.pey2 * dfz) * p.ley
    b = k / _nonzero(c * mu * fz)
    y = mu * fz * sin(_angle(b * x, c, e))
    at.mu_y, at.ky, at.by_cy, at.alpha_r = mu, k, b * c, x + sv / k

    b = (p.rby1 + p.rby4 * gamma2) * _cos_atan(p.rby2 * (at.alpha - p.rby3)) * p.lyka
    weight = _weight(at.kappa, p.rhy1 + p.rhy2 * dfz, b, p.rcy1, p.rey1 + p.rey2 * dfz)
    induced = mu * fz * (p.rvy1 + p.rvy2 * dfz + p.rvy3 * gamma) * _cos_atan(p.rvy4 * at.alpha)
    at.fy_weighted = (y + sv) * weight
    at.fy = at.fy_weighted + induced * sin(p.rvy5 * atan(p.rvy6 * at.kappa)) * p.lvyka
    at.chord_y = (y / x if abs(x) > _TINY else k) * weight


def _aligning_torque(p: TireCoefficients, at: TireState, trailing_force: float) -> None:
    """Mz = −trail × side force + residual torque + arm × Fx."""
    fz, dfz, dpi, lmuy = at.load, at.dfz, at.dpi, p.lmuy * at.friction
    radius, gamma = p.unloaded_radius, sin(at.gamma) * p.lgaz
    cos_alpha = _cos_atan(at.alpha)

    x = at.alpha + p.qhz1 + p.qhz2 * dfz + (p.qhz3 + p.qhz4 * dfz) * gamma
    b = (p.qbz1 + (p.qbz2 + p.qbz3 * dfz) * dfz) * p.lky / lmuy
    b *= 1.0 + p.qbz4 * gamma + p.qbz5 * abs(gamma)
    d = fz * radius / p.fnomin * (p.qdz1 + p.qdz2 * dfz) * (1.0 - p.ppz1 * dpi) * p.ltr
    d *= 1.0 + (p.qdz3 + p.qdz4 * gamma) * gamma
    e = 1.0 + (p.qez4 + p.qez5 * gamma) * 2.0 / math.pi * atan(b * p.qcz1 * x)
    e *= p.qez1 + (p.qez2 + p.qez3 * dfz) * dfz
    trail = d * cos(_angle(b * _equivalent_slip(x, at), p.qcz1, e)) * cos_alpha

    b = p.qbz9 * p.lky / lmuy + p.qbz10 * at.by_cy
    d = (p.qdz8 + p.qdz9 * dfz) * (1.0 + p.ppz2 * dpi) + (p.qdz10 + p.qdz11 * dfz) * abs(gamma)
    d = fz * radius * ((p.qdz6 + p.qdz7 * dfz) * p.lres + d * gamma * p.lkzc) * lmuy
    residual = d * _cos_atan(b * _equivalent_slip(at.alpha_r, at)) * cos_alpha

    arm = p.ssz1 + p.ssz2 * at.fy / p.fnomin + (p.ssz3 + p.ssz4 * dfz) * sin(at.gamma)
    way = _sign(at.speed)  # In reverse, the force acts ahead of the patch's centre.
    at.mz = way * (residual - trail * trailing_force) + radius * arm * p.ls * at.fx


def _equivalent_slip(alpha: float, at: TireState) -> float:
    """The side slip that alone would slide as much: atan √(tan²α + (κ·Kx / Ky)²)."""
    if abs(alpha) > 1.5:
        return abs(alpha)
    return atan(math.sqrt(tan(alpha) ** 2 + (at.kappa * at.kx / at.ky) ** 2))


def _angle(bx: float, c: float, e: float) -> float:
    """C·atan(B·x − E·(B·x − atan(B·x))). With E above 1, the curve would turn back."""
    return c * atan(bx - min(e, 1.0) * (bx - atan(bx)))


def _weight(slip: float, sh: float, b: float, c: float, e: float) -> float:
    """G, the share of a force that the other slip leaves: 1 with none, and never negative."""
    return max(cos(_angle(b * (slip + sh), c, e)) / _nonzero(cos(_angle(b * sh, c, e))), 0.0)


def _cos_atan(x: float) -> float:
    return 1.0 / math.sqrt(1.0 + x * x)


def _sign(x: float) -> float:
    return -1.0 if x < 0.0 else 1.0


def _nonzero(x: float) -> float:
    return x if abs(x) > _TINY else _TINY
