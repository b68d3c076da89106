"""Oscillators, filters and envelopes. A signal is an array of samples from -1 to 1."""

import numpy as np
from numpy.typing import NDArray

RATE = 44100
Signal = NDArray[np.float64]


def times(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE)) / RATE


def hertz(note: float) -> float:
    """Of a MIDI note: 69 is the A above middle C."""
    return 440 * 2 ** ((note - 69) / 12)


def noise(seconds: float, seed: int) -> Signal:
    return np.random.RandomState(seed).uniform(-1, 1, round(seconds * RATE))


def decay(seconds: float, fall: float, rise: float = 0.002) -> Signal:
    """Comes up in `rise` seconds, drops by e in each `fall`, and ends at zero."""
    t = times(seconds)
    return np.minimum(t / rise, 1) * np.exp(-t / fall) * np.minimum((t[-1] - t) / (0.15 * seconds), 1)


def held(seconds: float, rise: float, release: float) -> Signal:
    t = times(seconds)
    return np.minimum(t / rise, 1) * np.minimum((t[-1] - t) / release, 1)


def glide(seconds: float, start: float, end: float, fall: float) -> Signal:
    """A sine whose frequency settles from `start` to `end`."""
    frequency = end + (start - end) * np.exp(-times(seconds) / fall)
    return np.sin(2 * np.pi * np.cumsum(frequency) / RATE)


def saw(frequency: float, seconds: float, brightness: float | Signal) -> Signal:
    """A sawtooth whose harmonics fall away above `brightness` hertz. It is summed from sines, so it does not alias."""
    phase = 2 * np.pi * frequency * times(seconds)
    total = np.zeros_like(phase)
    for k in range(1, int(min(3 * np.max(brightness), 12000) / frequency) + 2):
        total += np.sin(k * phase) / k / (1 + (k * frequency / brightness) ** 4)
    return total * 0.6


def bell(frequency: float, seconds: float, partials: list[tuple[float, float, float]]) -> Signal:
    """Each partial is a multiple of the frequency, a level, and the seconds in which it drops by e."""
    phase = 2 * np.pi * frequency * times(seconds)
    return sum(level * np.sin(ratio * phase) * decay(seconds, fall) for ratio, level, fall in partials)


def band(signal: Signal, low: float, high: float) -> Signal:
    """What lies between two frequencies. It treats the signal as a loop."""
    f = np.maximum(np.fft.rfftfreq(len(signal), 1 / RATE), 1e-3)
    return np.fft.irfft(np.fft.rfft(signal) / np.sqrt((1 + (low / f) ** 4) * (1 + (f / high) ** 4)), len(signal))


def peaking(signal: Signal, level: float = 1) -> Signal:
    return signal * level / np.max(np.abs(signal))


def burst(seconds: float, low: float, high: float, fall: float, seed: int, rise: float = 0.002) -> Signal:
    return peaking(band(noise(seconds, seed), low, high)) * decay(seconds, fall, rise)


def add(track: Signal, at: float, signal: Signal) -> None:
    """What reaches past the track's end comes round to its start."""
    track[(round(at * RATE) + np.arange(len(signal))) % len(track)] += signal


def echoes(signal: Signal, fall: float, seed: int) -> Signal:
    """A hall's answer to a signal, which it treats as a loop."""
    hall = band(noise(5 * fall, seed), 200, 4000) * decay(5 * fall, fall, 0.03)
    hall /= np.sqrt(np.sum(hall**2))
    return np.fft.irfft(np.fft.rfft(signal) * np.fft.rfft(hall, len(signal)), len(signal))


def in_hall(signal: Signal, fall: float, share: float) -> Signal:
    """The signal, made longer by its echoes."""
    padded = np.pad(signal, (0, round(5 * fall * RATE)))
    return padded + share * echoes(padded, fall, 1)


def brass(note: float, seconds: float) -> Signal:
    t = times(seconds)
    brightness = hertz(note) * 1.5 + 2200 * np.minimum(t / 0.06, 1) * (0.55 + 0.45 * np.exp(-t / 0.25))
    pair = saw(hertz(note - 0.04), seconds, brightness) + 0.6 * saw(hertz(note + 0.05), seconds, brightness)
    return pair * held(seconds, 0.02, min(0.4 * seconds, 0.25))
