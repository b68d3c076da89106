"""The tank's hull and what is bolted to it."""

from collections.abc import Iterator

from mathutils import Vector

from nodes import Part
from palette import CANVAS, DARK_TAN, LAMP, RED, RUST, STEEL, TAN, TRACK
from shapes import Ring, both_sides, box, extrude_x, lathe, loft

FENDER = 1.1
DECK = 1.52


def parts() -> Iterator[Part]:
    yield from _armour()
    yield from _front()
    yield from _rear()
    yield DARK_TAN, box((1.43, -0.75, FENDER + 0.12), (0.3, 0.95, 0.24), bottom=False)
    yield CANVAS, box((1.43, 0.25, FENDER + 0.1), (0.28, 0.6, 0.2), bottom=False)
    yield CANVAS, lathe((-1.43, -1.2, FENDER + 0.13), (0, 1, 0), [(0, 0.15), (1.3, 0.15)], 6, True)


def _armour() -> Iterator[Part]:
    tub = [(-1.8, 0.35), (1.7, 0.35), (2.35, 0.88), (2.3, FENDER), (-2.25, FENDER), (-2.25, 0.7)]
    yield DARK_TAN, extrude_x(tub, -0.98, 0.98)
    plans = [_plan(1.34, -2.25, 2.3, 0.36, FENDER), _plan(1.08, -2.05, 1.25, 0.16, DECK)]
    yield TAN, loft(plans, start_cap=False)
    top = [(2.5, 0.9), (2.18, FENDER), (-2.18, FENDER), (-2.5, 0.9)]
    underside = [(y, z - 0.05) for y, z in reversed(top)]
    yield TAN, both_sides(extrude_x(top + underside, 0.98, 1.6))
    for y in (-1.5, -0.5, 0.5, 1.5):
        front, back = y + 0.48, y - 0.48
        skirt = [(back + 0.06, 0.76), (front - 0.06, 0.76), (front, 1.05), (back, 1.05)]
        yield TAN, both_sides(extrude_x(skirt, 1.565, 1.595))


def _front() -> Iterator[Part]:
    yield DARK_TAN, box((0, 1.52, 1.44), (0.66, 0.4, 0.2), bottom=False)
    yield TRACK, box((0, 1.72, 1.46), (0.48, 0.02, 0.07))
    glacis = (0, DECK - FENDER, 1.05)
    for x in (-0.36, -0.12, 0.12, 0.36):
        yield STEEL, lathe((x, 2.04, 1.2), glacis, [(0, 0.15), (0.05, 0.13)], 4)
    lamp = (0.88, 1.85, 1.33)
    yield DARK_TAN, both_sides(lathe(lamp, (0, 1, 0), [(-0.1, 0.08), (0.2, 0.14)], 8, True))
    yield LAMP, both_sides(lathe(lamp, (0, 1, 0), [(0.2, 0.11), (0.23, 0.07)], 8))
    yield STEEL, both_sides(box((0.6, 2.33, 0.84), (0.09, 0.22, 0.16)))


def _rear() -> Iterator[Part]:
    yield TRACK, both_sides(box((0.48, -1.62, DECK + 0.01), (0.76, 0.66, 0.02), bottom=False))
    for y in (-1.86, -1.7, -1.54, -1.38):
        yield DARK_TAN, both_sides(box((0.48, y, DECK + 0.03), (0.8, 0.07, 0.05), bottom=False))
    exhaust, axis = (0.62, -2.27, 0.85), (0, -0.2, 1)
    silencer = [(0, 0.14), (0.5, 0.14), (0.56, 0.08), (0.78, 0.08)]
    *pipe, opening = lathe(exhaust, axis, silencer, 6, start_cap=True)
    yield RUST, both_sides(pipe)
    yield TRACK, both_sides([opening])
    yield RED, both_sides(box((1.28, -2.12, FENDER + 0.06), (0.2, 0.1, 0.12), bottom=False))
    yield CANVAS, box((0, -2.28, 1.14), (0.6, 0.22, 0.42))


def _plan(half_width: float, back: float, front: float, chamfer: float, z: float) -> Ring:
    right = [
        (half_width - chamfer, back),
        (half_width, back + chamfer),
        (half_width, front - chamfer),
        (half_width - chamfer, front),
    ]
    return [Vector((x, y, z)) for x, y in right + [(-x, y) for x, y in reversed(right)]]
