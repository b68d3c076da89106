"""A march of sixteen bars in D minor. Notes and echoes wrap round its end, so that it loops."""

from functools import cache

import numpy as np

from synth import Signal, add, band, brass, burst, decay, echoes, glide, held, hertz, saw, times

BEAT = 0.5  # seconds
STEP = BEAT / 4
BAR = 4 * BEAT

# A root and a third for each bar; the eight are played twice.
CHORDS = [(38, 3), (38, 3), (34, 4), (36, 4), (38, 3), (41, 4), (43, 3), (33, 4)] * 2

# For the second eight: notes, each with its steps.
TUNE = [
    [(62, 6), (62, 2), (69, 8)],
    [(67, 3), (65, 3), (64, 2), (65, 4), (62, 4)],
    [(65, 6), (65, 2), (70, 8)],
    [(72, 3), (70, 3), (69, 2), (67, 8)],
    [(69, 6), (69, 2), (74, 8)],
    [(72, 3), (70, 3), (69, 2), (72, 4), (69, 4)],
    [(70, 6), (69, 2), (67, 4), (70, 4)],
    [(69, 8), (64, 4), (61, 4)],
]


@cache
def pluck(note: int, seconds: float, brightness: float) -> Signal:
    opening = 2 * hertz(note) + brightness * np.exp(-times(seconds) / 0.06)
    return saw(hertz(note), seconds, opening) * decay(seconds, seconds, 0.004)


@cache
def strings(note: float) -> Signal:
    return saw(hertz(note), BAR + 0.3, 1100) * held(BAR + 0.3, 0.35, 0.4)


class Stereo:
    def __init__(self) -> None:
        self.sides = np.zeros((2, len(times(BAR * len(CHORDS)))))

    def play(self, bar: int, step: float, signal: Signal, level: float, pan: float = 0) -> None:
        """`pan` is from -1, left, to 1."""
        angle = (pan + 1) * np.pi / 4
        for side, share in zip(self.sides, (np.cos(angle), np.sin(angle))):
            add(side, bar * BAR + step * STEP, signal * level * share)


def drums() -> Signal:
    mix = Stereo()
    kick = glide(0.3, 160, 48, 0.025) * decay(0.3, 0.08)
    snare = burst(0.22, 900, 7000, 0.05, 20) + 0.5 * glide(0.22, 260, 180, 0.02) * decay(0.22, 0.035)
    hat = burst(0.06, 7000, 13000, 0.014, 21)
    for bar in range(len(CHORDS)):
        for step in (0, 6, 8) if bar % 2 == 0 else (0, 6, 8, 11):
            mix.play(bar, step, kick, 0.8)
        roll = [(13, 0.25), (14, 0.35), (14.5, 0.25), (15, 0.45), (15.5, 0.35)] if bar % 4 == 3 else [(15, 0.15)]
        for step, level in [(4, 0.55), (12, 0.55)] + roll:
            mix.play(bar, step, snare, level, -0.15)
        for step in range(0, 16, 2):
            mix.play(bar, step, hat, 0.2 if step % 4 == 2 else 0.1, 0.4)
        if bar % 8 == 0:
            mix.play(bar, 0, burst(2, 3500, 11000, 0.45, 22), 0.25, -0.4)
    return mix.sides


def bass() -> Signal:
    mix = Stereo()
    for bar, (root, _) in enumerate(CHORDS):
        for step, above in [(0, 0), (2, 0), (3, 0), (4, 12), (6, 0), (8, 0), (10, 0), (11, 0), (12, 12), (14, 7)]:
            mix.play(bar, step, pluck(root + above, STEP * (1 if step % 8 in (2, 3) else 1.8), 900), 0.45)
    return mix.sides


def harmony() -> Signal:
    mix = Stereo()
    for bar, (root, third) in enumerate(CHORDS):
        notes = sorted(55 + (root + above - 55) % 12 for above in (0, third, 7))
        for note in notes:
            mix.play(bar, 0, strings(note - 0.07), 0.07, -0.8)
            mix.play(bar, 0, strings(note + 0.07), 0.07, 0.8)
        for step in range(16 if bar >= 4 else 0):
            note = notes[(0, 1, 2, 1)[step % 4]] + 12
            mix.play(bar, step, pluck(note, STEP * 1.5, 2000), 0.12 if bar < 8 else 0.07, 0.5 if step % 2 else -0.5)
    for bar, phrase in enumerate(TUNE, 8):
        starts = np.cumsum([0] + [steps for _, steps in phrase])
        for (note, steps), start in zip(phrase, starts):
            mix.play(bar, start, brass(note, steps * STEP) + 0.5 * brass(note - 12, steps * STEP), 0.2)
    return mix.sides


def march() -> Signal:
    """The left channel and the right."""
    beat, tune = drums(), harmony()
    hall = np.array([echoes(side, 0.35, 30 + i) for i, side in enumerate(tune + 0.25 * beat)])
    return np.array([band(side, 30, 16000) for side in np.tanh(beat + bass() + tune + 0.45 * hall)])
