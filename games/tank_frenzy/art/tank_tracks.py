"""One track and its wheels, about x = 0. Its clip "Roll" loops in a second, over about a metre."""

import math
from collections.abc import Iterator
from itertools import pairwise

from mathutils import Vector

from nodes import Part, add_clip, add_node
from palette import STEEL, STONE, TRACK
from shapes import Face, both_sides, lathe, loft, ring

HALF_WIDTH = 0.29
THICKNESS = 0.07
CLEAT_HEIGHT = 0.045
CLEATS = 30
CLEATS_IN_LOOP = 3  # each then lies where another began, and the wheels have made half a turn
FRAMES = 24  # in Blender's second
OUTWARD = (1, 0, 0)

# The belt's outer surface as (y, z), anticlockwise.
_FRONT = [(1.55, CLEAT_HEIGHT), (2.2, 0.37), (2.37, 0.58), (2.34, 0.84), (2.1, 1.0)]
BELT = [Vector(point) for point in _FRONT + [(-y, z) for y, z in reversed(_FRONT)]]

# (y, z, radius)
WHEELS = [(y, 0.43, 0.33) for y in (-1.4, -0.7, 0, 0.7, 1.4)]
WHEELS += [(y, 0.66, 0.27) for y in (-2.02, 2.02)]


def build() -> None:
    belt = add_node("belt", [(TRACK, _belt())])
    shares = [frame / FRAMES for frame in range(FRAMES + 1)]
    for i, (y, z, radius) in enumerate(WHEELS):
        poses = [((0, y, z), -math.pi * share) for share in shares]
        add_clip(add_node(f"wheel_{i}", _wheel(radius), belt), "Roll", poses)
    for i in range(CLEATS):
        poses = [_on_belt((i - CLEATS_IN_LOOP * share) / CLEATS) for share in shares]
        add_clip(add_node(f"cleat_{i}", [(STEEL, _cleat())], belt), "Roll", poses)


def _wheel(radius: float) -> Iterator[Part]:
    side = HALF_WIDTH - 0.04
    yield TRACK, lathe((0, 0, 0), OUTWARD, [(-side, radius), (side, radius)], 10, start_cap=True)
    yield STONE, both_sides([ring((side + 0.01, 0, 0), radius * 0.8, 10, OUTWARD, 0.5)])
    for hole in ring((side + 0.02, 0, 0), radius * 0.46, 4, OUTWARD):
        yield TRACK, both_sides([ring(hole, radius * 0.2, 4, OUTWARD)])


def _belt() -> list[Face]:
    inside = []
    for i, point in enumerate(BELT):
        before = (point - BELT[i - 1]).normalized()
        after = (BELT[(i + 1) % len(BELT)] - point).normalized()
        along = (before + after).normalized()
        inside.append(point + Vector((-along.y, along.x)) * THICKNESS)
    section = ((-HALF_WIDTH, BELT), (HALF_WIDTH, BELT), (HALF_WIDTH, inside), (-HALF_WIDTH, inside))
    rings = [[Vector((x, *point)) for point in outline] for x, outline in section]
    return loft([*rings, rings[0]], start_cap=False, end_cap=False)


def _cleat() -> list[Face]:
    """As it lies under the bottom run."""
    ridge = ((-0.09, 0.02), (0, -CLEAT_HEIGHT), (0.09, 0.02))
    reach = HALF_WIDTH + 0.015
    _, *exposed = loft([[Vector((x, *point)) for point in ridge] for x in (-reach, reach)])
    return exposed


def _on_belt(share: float) -> tuple[tuple[float, float, float], float]:
    """The place so far round the belt, and the belt's slope there."""
    runs = list(pairwise(BELT + BELT[:1]))
    way = share % 1 * sum((end - start).length for start, end in runs)
    for start, end in runs:
        along = end - start
        if way <= along.length:
            break
        way -= along.length
    return (0, *(start + along.normalized() * way)), math.atan2(along.y, along.x)
