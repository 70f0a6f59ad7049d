"""The coefficients of the Magic Formula, under the names that tire property files give them."""

from __future__ import annotations

import math

from jounce.engine.ecs.records.record import Value


class TireCoefficients(Value):
    """What a tire property file gives, in SI units. Each key is a field, in lower case."""

    version: int  # 5 for MF 5.2 and PAC2002, and 6 for MF 6.1.
    is_right: bool  # It was measured as a right-hand tire.

    # Conditions, and the range that was measured. 0 is not given.
    fnomin: float
    unloaded_radius: float
    longvl: float
    nompres: float
    inflpres: float
    fzmax: float
    kpumin: float
    kpumax: float
    alpmin: float
    alpmax: float
    cammin: float
    cammax: float

    # Structure and rolling resistance.
    vertical_stiffness: float
    longitudinal_stiffness: float
    lateral_stiffness: float
    pfz1: float
    qsy1: float

    # Scaling factors.
    lfzo: float = 1.0
    lcx: float = 1.0
    lmux: float = 1.0
    lex: float = 1.0
    lkx: float = 1.0
    lhx: float = 1.0
    lvx: float = 1.0
    lgax: float = 1.0
    lcy: float = 1.0
    lmuy: float = 1.0
    ley: float = 1.0
    lky: float = 1.0
    lhy: float = 1.0
    lvy: float = 1.0
    lgay: float = 1.0
    lkyc: float = 1.0
    lkzc: float = 1.0
    ltr: float = 1.0
    lres: float = 1.0
    lgaz: float = 1.0
    lxal: float = 1.0
    lyka: float = 1.0
    lvyka: float = 1.0
    ls: float = 1.0
    lmy: float = 1.0
    lmuv: float

    # Longitudinal force.
    pcx1: float
    pdx1: float
    pdx2: float
    pdx3: float
    pex1: float
    pex2: float
    pex3: float
    pex4: float
    pkx1: float
    pkx2: float
    pkx3: float
    phx1: float
    phx2: float
    pvx1: float
    pvx2: float
    ppx1: float
    ppx2: float
    ppx3: float
    ppx4: float

    # Lateral force.
    pcy1: float
    pdy1: float
    pdy2: float
    pdy3: float
    pey1: float
    pey2: float
    pey3: float
    pey4: float
    pey5: float
    pky1: float
    pky2: float
    pky3: float
    pky4: float = 2.0
    pky5: float
    pky6: float
    pky7: float
    phy1: float
    phy2: float
    phy3: float
    pvy1: float
    pvy2: float
    pvy3: float
    pvy4: float
    ppy1: float
    ppy2: float
    ppy3: float
    ppy4: float
    ppy5: float

    # Combined slip. A file that was fitted to pure slip alone takes a typical tire's.
    rbx1: float = 20.0
    rbx2: float = 15.0
    rbx3: float
    rcx1: float = 1.0
    rex1: float
    rex2: float
    rhx1: float
    rby1: float = 10.0
    rby2: float = 10.0
    rby3: float
    rby4: float
    rcy1: float = 1.0
    rey1: float
    rey2: float
    rhy1: float
    rhy2: float
    rvy1: float
    rvy2: float
    rvy3: float
    rvy4: float
    rvy5: float
    rvy6: float

    # Aligning torque.
    qbz1: float
    qbz2: float
    qbz3: float
    qbz4: float
    qbz5: float
    qbz9: float
    qbz10: float
    qcz1: float
    qdz1: float
    qdz2: float
    qdz3: float
    qdz4: float
    qdz6: float
    qdz7: float
    qdz8: float
    qdz9: float
    qdz10: float
    qdz11: float
    qez1: float
    qez2: float
    qez3: float
    qez4: float
    qez5: float
    qhz1: float
    qhz2: float
    qhz3: float
    qhz4: float
    ppz1: float
    ppz2: float
    ssz1: float
    ssz2: float
    ssz3: float
    ssz4: float

    def scaled(self, scale: float) -> TireCoefficients:
        """The tire of a vehicle at a scale s, whose loads go with s³."""
        area = scale * scale
        factors = {"unloaded_radius": scale, "longvl": math.sqrt(scale)}
        factors |= {"fnomin": area * scale, "fzmax": area * scale}
        factors |= {name: area for name in self.fields if name.endswith("_stiffness")}
        values = {name: getattr(self, name) for name in self.fields}
        changed = {name: values[name] * factor for name, factor in factors.items()}
        return TireCoefficients(**values | changed)
