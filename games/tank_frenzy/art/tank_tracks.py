"""The tank's tracks and wheels."""

from collections.abc import Iterator
from itertools import pairwise

from mathutils import Vector

from nodes import Part
from palette import DARK_TAN, STEEL, TAN, TRACK
from shapes import Face, both_sides, fan, lathe, loft, ring

INNER, OUTER = 0.98, 1.56
THICKNESS = 0.07
CLEAT_HEIGHT, CLEAT_PITCH = 0.04, 0.3
OUTWARD = (1, 0, 0)

# The belt's outer surface as (y, z), anticlockwise.
_FRONT = [(1.55, CLEAT_HEIGHT), (2.2, 0.37), (2.37, 0.58), (2.34, 0.84), (2.1, 1.0)]
BELT = _FRONT + [(-y, z) for y, z in reversed(_FRONT)]


def parts() -> Iterator[Part]:
    for paint, faces in _right_side():
        yield paint, both_sides(faces)


def _right_side() -> Iterator[Part]:
    yield TRACK, _belt()
    yield STEEL, list(_cleats())
    for y in (-1.4, -0.7, 0, 0.7, 1.4):
        centre = (0, y, 0.43)
        yield TRACK, lathe(centre, OUTWARD, [(INNER, 0.335), (1.5, 0.335)], 10, start_cap=True)
        yield TAN, lathe(centre, OUTWARD, [(1.5, 0.275), (1.53, 0.24)], 10)
        yield DARK_TAN, fan(ring((1.53, y, 0.43), 0.12, 6, OUTWARD), (1.59, y, 0.43))
    for y in (-2.02, 2.02):
        centre = (0, y, 0.66)
        yield DARK_TAN, lathe(centre, OUTWARD, [(INNER, 0.27), (1.52, 0.27)], 8, start_cap=True)
        yield STEEL, fan(ring((1.52, y, 0.66), 0.14, 6, OUTWARD), (1.59, y, 0.66))


def _belt() -> list[Face]:
    outside = [Vector(point) for point in BELT]
    inside = []
    for i, point in enumerate(outside):
        before = (point - outside[i - 1]).normalized()
        after = (outside[(i + 1) % len(outside)] - point).normalized()
        along = (before + after).normalized()
        inside.append(point + Vector((-along.y, along.x)) * THICKNESS)
    section = ((INNER, outside), (OUTER, outside), (OUTER, inside), (INNER, inside))
    rings = [[Vector((x, *point)) for point in outline] for x, outline in section]
    return loft([*rings, rings[0]], start_cap=False, end_cap=False)


def _cleats() -> Iterator[Face]:
    # The fender covers the top run, so it has none.
    top = len(_FRONT)
    for start, end in pairwise(Vector(point) for point in BELT[top:] + BELT[:top]):
        along = (end - start).normalized()
        out = Vector((along.y, -along.x))
        count = max(1, round((end - start).length / CLEAT_PITCH))
        for i in range(count):
            middle = start.lerp(end, (i + 0.5) / count)
            ridge = (middle - along * 0.07, middle + out * CLEAT_HEIGHT, middle + along * 0.07)
            _, *exposed = loft([[Vector((x, *p)) for p in ridge] for x in (INNER, OUTER)])
            yield from exposed
