"""The game's sounds other than its music. All are mono."""

import numpy as np

from synth import Signal, add, band, bell, brass, burst, decay, glide, held, hertz, in_hall, noise, peaking, saw, times

STEEL = [(1, 1, 0.11), (1.59, 0.8, 0.09), (2.3, 0.7, 0.08), (3.41, 0.5, 0.05), (4.83, 0.35, 0.04), (6.7, 0.2, 0.02)]
CHIME = [(1, 1, 0.12), (2, 0.3, 0.08), (3, 0.12, 0.04)]


def shot() -> Signal:
    crack = burst(0.7, 900, 7000, 0.018, 1, 0.0005)
    blast = burst(0.7, 90, 900, 0.11, 2)
    thump = glide(0.7, 210, 52, 0.035) * decay(0.7, 0.09)
    return in_hall(np.tanh(1.6 * crack + 2.6 * blast + 1.5 * thump), 0.1, 0.25)


def debris(seconds: float, pieces: int, seed: int) -> Signal:
    chance = np.random.RandomState(seed)
    track = np.zeros_like(times(seconds))
    for piece in range(pieces):
        along = chance.uniform(0.05, 0.8)
        pitch = chance.uniform(700, 2500)
        add(track, along * seconds, burst(0.05, pitch, 2 * pitch, 0.008, seed + piece) * (1 - along) ** 2)
    return track


def impact() -> Signal:
    thud = glide(0.6, 150, 55, 0.03) * decay(0.6, 0.06)
    return np.tanh(1.2 * thud + 2 * burst(0.6, 100, 1100, 0.08, 3)) + 0.3 * debris(0.6, 14, 100)


def hit() -> Signal:
    knock = glide(0.5, 260, 110, 0.02) * decay(0.5, 0.04)
    return np.tanh(0.55 * bell(410, 0.5, STEEL) + 1.2 * burst(0.5, 1200, 8000, 0.012, 4, 0.0005) + knock)


def explosion() -> Signal:
    layers = [(1500, 8000, 0.05, 1), (300, 1800, 0.22, 1.8), (70, 420, 0.5, 3), (30, 110, 0.7, 2)]
    roar = sum(level * burst(2.4, low, high, fall, 10 + low) for low, high, fall, level in layers)
    flutter = 1 + 0.5 * peaking(band(noise(2.4, 5), 6, 30))
    boom = glide(2.4, 130, 34, 0.08) * decay(2.4, 0.25)
    return np.tanh(roar * flutter + 1.3 * boom) + 0.3 * debris(2.4, 45, 200)


def engine() -> Signal:
    """A diesel's firings and the clatter of tracks. Every part wraps round, so that it loops."""
    seconds, firings, links = 2, 64, 18
    chance = np.random.RandomState(6)
    motor, tracks = np.zeros_like(times(seconds)), np.zeros_like(times(seconds))
    for i in range(firings):
        pulse = glide(0.07, 140, 70, 0.012) * decay(0.07, 0.016) + 0.7 * burst(0.07, 120, 900, 0.012, 300 + i)
        add(motor, (i + chance.uniform(-0.04, 0.04)) * seconds / firings, pulse * (1, 0.7, 0.85, 0.65)[i % 4])
    for i in range(links):
        clank = bell(chance.uniform(620, 760), 0.06, STEEL) * decay(0.06, 0.014)
        add(tracks, (i + chance.uniform(0.3, 0.6)) * seconds / links, clank * chance.uniform(0.5, 1))
    return band(np.tanh(1.5 * motor) + 0.07 * tracks + 0.12 * band(noise(seconds, 7), 200, 1500), 30, 5000)


def chimes(notes: list[int], gap: float, ring: float) -> Signal:
    track = np.zeros_like(times(gap * len(notes) + ring))
    for i, note in enumerate(notes):
        add(track, i * gap, bell(hertz(note), ring, CHIME))
    return track


def pickup() -> Signal:
    return chimes([74, 78, 81, 86], 0.055, 0.4)


def click() -> Signal:
    return bell(hertz(81), 0.06, CHIME) * decay(0.06, 0.018)


def select() -> Signal:
    return chimes([74, 81], 0.06, 0.22)


def gate() -> Signal:
    """A latch, a motor that drags a chain, and a stop."""
    track = np.zeros_like(times(1.6))
    hum = saw(82, 1.15, 300 + 500 * held(1.15, 0.4, 0.3)) + 0.5 * peaking(band(noise(1.15, 8), 150, 1400))
    add(track, 0.05, 0.4 * hum * held(1.15, 0.12, 0.12))
    for i in range(13):
        add(track, 0.14 + 0.075 * i, 0.06 * bell(900 + 70 * (i % 3), 0.05, STEEL) * decay(0.05, 0.012))
    add(track, 0, 0.25 * bell(290, 0.25, STEEL))
    add(track, 1.14, 0.35 * bell(135, 0.45, STEEL) + 0.6 * burst(0.45, 60, 600, 0.06, 9))
    return track


def fanfare(chords: list[tuple[float, list[int]]]) -> Signal:
    """Chords, each with its seconds, one after another."""
    played = [sum(brass(note, seconds) for note in notes) / np.sqrt(len(notes)) for seconds, notes in chords]
    return in_hall(np.concatenate(played), 0.22, 0.3)


def wave() -> Signal:
    return fanfare([(0.3, [45, 52]), (1.0, [50, 57, 38])])


def victory() -> Signal:
    call = [(0.14, [62, 57])] * 3 + [(0.42, [62, 66, 57, 50]), (0.42, [65, 70, 58, 46]), (0.42, [67, 72, 60, 48])]
    return fanfare(call + [(1.3, [74, 69, 66, 62, 50])])


def defeat() -> Signal:
    return fanfare([(0.5, [57, 53, 50]), (0.5, [55, 50, 46]), (0.5, [52, 49, 45]), (1.5, [50, 45, 41, 38])])
