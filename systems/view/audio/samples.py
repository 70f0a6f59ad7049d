"""The synthesised samples of vehicles and weapons: loops, and then one-shots."""

import numpy as np

from jounce.engine.audio.synthesis import Wave, chord, noise, normalised, percussive, pulses

ENGINE_RPM = 3000.0
"""The engine speed at which its samples play at their own pitch."""

MOTOR_SPEED = 20.0
"""The road speed, in m/s, at which an electric motor's sample plays at its own pitch."""

TRACK_SPEED = 4.0
"""The belt's speed, in m/s, at which a track's sample plays at its own pitch."""

FAN_SPIN = 283.0
"""The spin, in rad/s, at which two blades pass at the pitch of the fan's sample."""

_LOOP = 2.0  # s
_CYCLE = ENGINE_RPM / 120  # Hz. Each of six cylinders fires once in two turns.


def _exhaust(brightness: float) -> Wave:
    """An exhaust note. Every sixth harmonic is the firing; the rest are from unequal cylinders."""
    orders = {order: (1.0 if order % 6 == 0 else 0.45 / (1 + order % 2)) for order in range(2, 85)}
    return chord(
        _LOOP, {n * _CYCLE: gain / (1 + (n / brightness) ** 2) for n, gain in orders.items()}
    )


def engine_coasting() -> Wave:
    """The loop of an engine with its throttle shut: a dull exhaust note."""
    return normalised(_exhaust(13) + 0.12 * noise(_LOOP, 180, 1.2))


def engine_pulling() -> Wave:
    """The loop of an engine under load: a brighter, distorted note, with a rasp at each firing."""
    rasp = noise(_LOOP, 700, 1.4) * pulses(_LOOP, 6 * _CYCLE, 4)
    return normalised(np.tanh(1.8 * _exhaust(20) + 0.5 * rasp))


def turbo() -> Wave:
    """The loop of a turbo's whistle."""
    return normalised(noise(_LOOP, 3200, 0.02) + 0.35 * noise(_LOOP, 3600, 0.8))


def motor() -> Wave:
    """The loop of an electric motor: its poles' hum, and the whine of its reduction gear."""
    tones = chord(_LOOP, {210: 0.35, 420: 0.5, 840: 1, 1260: 0.2, 1930: 0.4, 2520: 0.12})
    return normalised(tones + 0.12 * noise(_LOOP, 1930, 0.06))


def pump() -> Wave:
    """The loop of a hydraulic pump: the whine of its gears, and the hiss of its valves."""
    tones = chord(_LOOP, {145: 0.6, 290: 1, 580: 0.5, 870: 0.25})
    return normalised(tones + 0.5 * noise(_LOOP, 2400, 0.8))


def squeal() -> Wave:
    """The loop of a tire that slides on a paved surface."""
    return normalised(
        noise(_LOOP, 920, 0.035) + 0.5 * noise(_LOOP, 1830, 0.05) + 0.3 * noise(_LOOP, 1200, 1)
    )


def gravel() -> Wave:
    """The loop of loose ground's crackle. Pitched up it is nitrous's hiss, and down a rocket."""
    return normalised(noise(_LOOP, 600, 1.8) * (0.5 + abs(noise(_LOOP, 24, 1))))


def track() -> Wave:
    """The loop of a track: 16 links a second that clank on a sprocket, and the squeak of pins."""
    clank = noise(_LOOP, 520, 0.9) + 0.5 * chord(_LOOP, {310: 1, 745: 0.7, 1180: 0.4})
    squeak = noise(_LOOP, 2300, 0.04) * pulses(_LOOP, 3, 4)
    return normalised(clank * (0.1 + pulses(_LOOP, 16, 8)) + 0.12 * squeak)


def wind() -> Wave:
    """The loop of wind and road noise."""
    return noise(_LOOP, 220, 1.6)


def wash() -> Wave:
    """The loop of water along a hull: a hiss that surges, over a low churn."""
    surge = 0.7 + 0.5 * abs(noise(_LOOP, 3, 1))
    return normalised(noise(_LOOP, 1500, 1.7) * surge + 0.6 * noise(_LOOP, 160, 1.2))


def rotor() -> Wave:
    """The loop of a helicopter: 13 blade slaps a second, over a turbine's whine."""
    chop = noise(_LOOP, 130, 1.5) * (0.12 + pulses(_LOOP, 13, 6))
    return normalised(chop + 0.04 * chord(_LOOP, {1560: 1, 2340: 0.5}))


def fan() -> Wave:
    """The loop of a ducted fan: harmonics of 90 Hz, over noise."""
    return normalised(chord(_LOOP, {90 * n: 1 / n for n in range(1, 9)}) + noise(_LOOP, 450, 1.6))


def stall_horn() -> Wave:
    """The loop of a stall warning's reed."""
    return normalised(
        chord(_LOOP, {1100: 1, 2200: 0.4, 3300: 0.25}) + 0.1 * noise(_LOOP, 1100, 0.1)
    )


def impact() -> Wave:
    """The one-shot of a collision: a thud, a crunch and a metallic ring."""
    clang = chord(0.6, {187: 1, 311: 0.8, 523: 0.6, 941: 0.5, 1493: 0.3})
    thud = percussive(noise(0.6, 90, 1.2), 0.1)
    return normalised(
        thud + 0.5 * percussive(noise(0.6, 1800, 1.5), 0.05) + 0.3 * percussive(clang, 0.12)
    )


def backfire() -> Wave:
    """The one-shot of a pop in the exhaust."""
    return percussive(np.tanh(4 * noise(0.25, 260, 2)), 0.035)


def launch() -> Wave:
    """The one-shot of a launcher's thump."""
    return percussive(chord(0.4, {95: 1, 150: 0.6}) + noise(0.4, 350, 1.2), 0.07)


def blast() -> Wave:
    """The one-shot of an explosion: a crack, and a long rumble."""
    rumble = percussive(np.tanh(3 * noise(2, 55, 1.5)), 0.5)
    return normalised(rumble + 0.6 * percussive(noise(2, 700, 2), 0.12))
