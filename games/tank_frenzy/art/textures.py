"""Paints the textures as sRGB arrays indexed [row from the bottom, column, channel]."""

import numpy as np
from numpy.random import RandomState  # Its stream is frozen across NumPy versions.
from numpy.typing import NDArray

Pixels = NDArray[np.float64]
Field = NDArray[np.float64]


def rgb(colour: int) -> NDArray[np.float64]:
    return np.array([colour >> 16, (colour >> 8) & 0xFF, colour & 0xFF]) / 255.0


def grass() -> Pixels:
    size = 256
    random = RandomState(7)

    def patches(blur: float, start: float, end: float) -> Field:
        field = noise(random, size, blur, blur) + 0.3 * noise(random, size, 1.5, 1.5)
        t = ((field - start) / (end - start)).clip(0.0, 1.0)
        return t * t * (3.0 - 2.0 * t)

    pixels = np.tile(rgb(0x739C42), (size, size, 1))
    pixels = mix(pixels, 0x5C8A3B, 0.8 * patches(9.0, -0.4, 1.6))
    pixels = mix(pixels, 0x93AE4C, 0.7 * patches(7.0, -0.1, 1.8))
    pixels = mix(pixels, 0xAD9B60, 0.7 * patches(4.5, 1.3, 2.6))
    speckle = random.random_sample((size, size))
    pixels = mix(pixels, 0x4A7733, 0.35 * (speckle < 0.05))
    pixels = mix(pixels, 0xB4C46A, 0.35 * (speckle > 0.97))
    return pixels * (1.0 + 0.02 * noise(random, size, 0.5, 0.5))[..., None]


def planks() -> Pixels:
    """One side of a crate: boards behind a nailed frame and a diagonal brace."""
    size, frame, board, brace = 64, 8, 12, 5
    random = RandomState(3)
    y, x = np.mgrid[:size, :size]
    from_side, from_end = np.minimum(x, size - 1 - x), np.minimum(y, size - 1 - y)
    from_edge, from_diagonal = np.minimum(from_side, from_end), abs(x - y)
    raised = (from_edge < frame) | (from_diagonal <= brace)
    upright = (from_side < frame) & (from_end >= frame)

    grain = np.where(upright, noise(random, size, 0.5, 7.0), noise(random, size, 7.0, 0.5))
    board_tone = random.uniform(0.9, 1.08, size)[(y - frame) // board]
    pixels = rgb(0xB07C44) * board_tone[..., None]
    pixels = mix(pixels, 0x5A3A1E, 0.7 * ((y - frame) % board == 0))
    pixels = mix(pixels, 0xD2A262, 1.0 * raised)
    shadow = ~raised & ((from_edge == frame) | (from_diagonal == brace + 1))
    joint = (from_side < frame) & (from_end == frame)
    pixels = mix(pixels, 0x5A3A1E, 0.65 * (shadow | joint) + 0.25 * (from_edge == 0))
    nails = np.isin(from_side, (3, 4)) & np.isin(from_end, (3, 4, 12, 13))
    pixels = mix(pixels, 0x4A4440, 0.85 * nails)
    return pixels * (1.0 + 0.04 * grain)[..., None]


def masonry() -> Pixels:
    """Eight courses of four blocks, which tile."""
    size, course, block = 256, 32, 64
    random = RandomState(5)
    y, x = np.mgrid[:size, :size]
    x = (x + y // course % 2 * block // 2) % size
    tone = random.uniform(0.86, 1.06, (size // course, size // block))[y // course, x // block]
    pixels = rgb(0xC9B28C) * (tone + 0.025 * noise(random, size, 2.5, 1.5))[..., None]
    pixels = mix(pixels, 0xE6D5B2, 0.5 * (y % course >= course - 2))
    return mix(pixels, 0x7D6B54, 0.75 * ((y % course < 2) | (x % block < 2)))


def noise(random: RandomState, size: int, blur_x: float, blur_y: float) -> Field:
    """Blurred noise of unit variance. Blurring by FFT wraps round, so it tiles."""
    frequency = 2.0 * np.pi * np.fft.fftfreq(size)
    kernel = np.exp(-0.5 * ((frequency * blur_x) ** 2 + (frequency[:, None] * blur_y) ** 2))
    field = np.fft.ifft2(np.fft.fft2(random.standard_normal((size, size))) * kernel).real
    return (field - field.mean()) / field.std()


def mix(pixels: Pixels, colour: int, amount: Field) -> Pixels:
    return pixels + (rgb(colour) - pixels) * amount[..., None]
