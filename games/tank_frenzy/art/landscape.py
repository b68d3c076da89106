"""The arena's heights and ground colours, and the trees and rocks that stand on them.

These are in the engine's axes: X east and Z south. What arena.json builds by hand is in CLEARINGS.
"""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from random import Random

import bpy
import numpy as np
from numpy.random import RandomState

from textures import Field, Pixels, mix, noise, rgb

# As in arena.json.
SIDE, POINTS = 280, 81
LOWEST, HIGHEST = -1, 16
WALLS = 85

# (x, z, radius, height)
HILLS = [
    (-46, -46, 32, 3.2),
    (-66, 28, 18, 1.8),
    (28, 66, 18, 1.8),
    (68, -24, 15, 1.5),
    (26, -68, 16, 1.6),
    (-26, 66, 17, 1.6),
    (68, 26, 16, 1.5),
]
LAVA = (-46, 50)

# (x, z, radius)
CLEARINGS = [(0, 0, 20), (*LAVA, 8), (47, -50, 13), (50, 50, 12), (30, 40, 2), (-46, -46, 3)]
CLEARINGS += [(27 * x, 22 * z, 5) for x in (-1, 1) for z in (-1, 1)]
CLEARINGS += [(x, z, 5) for x, z in ((14, 38), (-14, -38), (46, -14), (-46, 14), (68, -68), (-68, 68))]

GAP = 10.5  # metres between obstacles, for the computer's tanks
TREES = ("pine", "pine", "oak", "birch")


def write(folder: Path) -> None:
    levels = np.round((height(*_grid(POINTS)) - LOWEST) / (HIGHEST - LOWEST) * 255) / 255
    _save(np.dstack([levels] * 3), folder / "terrain_heights.png", "PNG")
    _save(_colours(1536), folder / "terrain_colours.jpg", "JPEG")
    _write_level(folder / "groves.json", "The trees and rocks inside the walls.", _groves())
    _write_level(folder / "scenery.json", "What is only seen: bushes, and the forest.", _scenery())


def height(x: Field, z: Field) -> Field:
    hills = sum(
        top * (1 + np.cos(np.pi * np.minimum(np.hypot(x - at_x, z - at_z) / radius, 1))) / 2
        for at_x, at_z, radius, top in HILLS
    )
    out, aside = np.maximum(abs(x), abs(z)), np.minimum(abs(x), abs(z))
    foot = 109 - 17 * _ramp(aside, 14, 36)  # the pens need level ground
    swell = 12 + 2.5 * np.sin(x / 17 + 2 * np.sin(z / 29)) + 1.4 * np.sin(z / 11 + x / 23)
    return hills + swell * _ramp(out, foot, SIDE / 2)


def _ramp(value: Field, start: float | Field, end: float) -> Field:
    t = np.clip((value - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def _grid(points: int) -> list[Field]:
    return np.meshgrid(*[np.linspace(-SIDE / 2, SIDE / 2, points)] * 2)


def _colours(size: int) -> Pixels:
    random = RandomState(11)
    x, z = _grid(size)
    broad, middling, fine = (noise(random, size, blur, blur) for blur in (30, 7, 1.2))
    out, aside = np.maximum(abs(x), abs(z)), np.minimum(abs(x), abs(z))
    ragged = 0.35 * middling + 0.25 * fine

    pixels = np.tile(rgb(0x739C42), (size, size, 1))
    pixels = mix(pixels, 0x578639, 0.8 * _ramp(broad + ragged, -0.3, 1.6))
    pixels = mix(pixels, 0x9BB04E, 0.7 * _ramp(height(x, z) + middling * 0.7 + ragged, 0.2, 3.5))
    pixels = mix(pixels, 0x466F38, 0.8 * _ramp(out + 3 * ragged, WALLS + 2, WALLS + 20))
    pixels = mix(pixels, 0xAD9B60, 0.6 * _ramp(middling - 0.5 * broad + 0.3 * fine, 1.6, 2.8))

    from_road = np.minimum(aside, abs(np.hypot(x, z) - 15)) + np.maximum(out - 103, 0)
    for yard_x, yard_z in ((46, -50), (50, 50)):
        from_road = np.minimum(from_road, np.hypot(x - yard_x, z - yard_z) - 11)
    pixels = mix(pixels, 0xB99B6B, 0.92 * (1 - _ramp(from_road + ragged, 4.2, 6)))
    ruts = (1 - _ramp(abs(aside - 1.4 + 0.12 * broad), 0.2, 0.6)) * (out < 103)
    pixels = mix(pixels, 0x8F744E, 0.5 * ruts)
    pixels = mix(pixels, 0x6F6A45, 0.5 * (1 - _ramp(abs(out - WALLS - 1) + ragged, 1.5, 4)) * (aside > 6))
    pixels = mix(pixels, 0x3A322C, 0.9 * (1 - _ramp(np.hypot(x - LAVA[0], z - LAVA[1]) + 2 * ragged, 8, 14)))
    return pixels * (1 + 0.022 * fine)[..., None]


def _save(pixels: Pixels, path: Path, file_format: str) -> None:
    rows, columns, _ = pixels.shape
    image = bpy.data.images.new(path.name, columns, rows)
    rgba = np.dstack([pixels[::-1].clip(0, 1), np.ones((rows, columns))])
    image.pixels.foreach_set(rgba.astype(np.float32).ravel())
    image.filepath_raw, image.file_format = str(path), file_format
    image.save()


def _scatter(random: Random, reach: float, tries: int) -> Iterator[tuple[float, float]]:
    for _ in range(tries):
        yield random.uniform(-reach, reach), random.uniform(-reach, reach)


def _is_clear(x: float, z: float, taken: list[tuple[float, float, float]], gap: float) -> bool:
    return all(math.hypot(x - at_x, z - at_z) > radius + gap for at_x, at_z, radius in taken)


def _placed(random: Random, x: float, z: float, least: float, most: float) -> dict:
    return {
        "position": [round(x, 1), round(float(height(x, z)) - 0.15, 2), round(z, 1)],
        "rotation": [0, random.randrange(360), 0],
        "scale": round(random.uniform(least, most), 2),
    }


def _groves() -> Iterator[dict]:
    random, taken = Random(4), list(CLEARINGS)
    for x, z in _scatter(random, WALLS - GAP, 3000):
        if min(abs(x), abs(z)) < 12 or not _is_clear(x, z, taken, GAP):
            continue
        if random.random() < 0.3:
            taken.append((x, z, 5))
            yield {"mesh": "rock.glb", "shape": "hull", **_placed(random, x, z, 2.6, 3.3)}
        else:
            taken.append((x, z, 4))
            trunk = {"capsule": [0.45, 8], "center": [0, 2, 0]}
            yield {"mesh": f"{random.choice(TREES)}.glb", "shape": trunk, **_placed(random, x, z, 1.4, 1.9)}


def _scenery() -> Iterator[dict]:
    random, taken = Random(6), []
    for x, z in _scatter(random, SIDE / 2 - 3, 1500):
        out, aside = max(abs(x), abs(z)), min(abs(x), abs(z))
        if out > WALLS + 8 and (aside > 16 or out > 110) and _is_clear(x, z, taken, 6):
            taken.append((x, z, 0))
            yield {"mesh": f"{random.choice(TREES + ('pine',) * 3)}.glb", **_placed(random, x, z, 1.4, 2.3)}
    for x, z in _scatter(random, WALLS - 1.5, 900):
        by_wall = max(abs(x), abs(z)) > WALLS - 5
        if min(abs(x), abs(z)) > 13 and _is_clear(x, z, CLEARINGS, 4) and (by_wall or random.random() < 0.2):
            if by_wall or random.random() < 0.6:
                yield {"mesh": "bush.glb", **_placed(random, x, z, 0.7, 1.7 if by_wall else 1.0)}
            else:
                yield {"mesh": "rock.glb", **_placed(random, x, z, 0.4, 0.7)}


def _write_level(path: Path, title: str, objects: Iterator[dict]) -> None:
    lines = ",\n".join("  " + json.dumps(each) for each in objects)
    header = f"// {title} Written by art/landscape.py; do not edit it."
    path.write_text(f'{header}\n{{"version": 1, "objects": [\n{lines}\n]}}\n')
