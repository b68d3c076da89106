"""The tank's turret and gun, each about its own pivot."""

from collections.abc import Iterator

from mathutils import Vector
from mathutils.geometry import normal

from nodes import Part
from palette import CANVAS, CREAM, DARK_TAN, RED, STEEL, TAN, TRACK
from shapes import Ring, both_sides, box, fan, lathe, loft, ring

HINGE = (0, 0.95, 0.42)
BARREL_LENGTH = 2.5
WAIST, ROOF = 0.26, 0.8
ROOF_SCALE = 0.8
ORIGIN, RIGHT, FORWARD, UP = (0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)

# The right half of the turret's plan at its waist, from back to front.
PLAN = [(0.62, -1.3), (1.0, -0.6), (1.0, 0.35), (0.5, 1.08)]


def parts() -> Iterator[Part]:
    yield TRACK, lathe(ORIGIN, UP, [(0, 0.8), (0.1, 0.8)], 12, end_cap=False)
    yield TAN, loft([_plan(0.9, 0.09), _plan(1, WAIST), _plan(ROOF_SCALE, ROOF)])
    yield from _roof()
    yield from _roundels()
    yield DARK_TAN, box((0, -1.3, 0.44), (1.0, 0.36, 0.3))
    yield CANVAS, lathe((0, -1.3, 0.7), RIGHT, [(-0.46, 0.14), (0.46, 0.14)], 6, True)
    for x in (-0.26, 0.26):
        yield STEEL, box((x, -1.3, 0.44), (0.06, 0.39, 0.33))
    for x, y in ((0.82, 0.45), (0.73, 0.58)):
        launcher = lathe((x, y, 0.45), (0.6, 0.6, 0.7), [(0, 0.055), (0.26, 0.055)], 5)
        yield STEEL, both_sides(launcher)


def barrel_parts() -> Iterator[Part]:
    yield DARK_TAN, lathe(ORIGIN, RIGHT, [(-0.42, 0.3), (0.42, 0.3)], 8, start_cap=True)
    yield DARK_TAN, lathe(ORIGIN, FORWARD, [(0.25, 0.22), (0.6, 0.16)], 8)
    tube = [(0.6, 0.115), (1.2, 0.11), (1.27, 0.15), (1.6, 0.15), (1.67, 0.1), (2.0, 0.1)]
    yield TAN, lathe(ORIGIN, FORWARD, tube, 8, end_cap=False)
    yield RED, lathe(ORIGIN, FORWARD, [(2.0, 0.1), (2.15, 0.1)], 8, end_cap=False)
    brake = [(2.15, 0.1), (2.21, 0.16), (BARREL_LENGTH, 0.15), (BARREL_LENGTH, 0.09)]
    *wall, bore = lathe(ORIGIN, FORWARD, brake, 8)
    yield STEEL, wall
    yield TRACK, [bore]
    yield TRACK, lathe((0.3, 0, 0), FORWARD, [(0.25, 0.035), (0.6, 0.03)], 5)


def _roof() -> Iterator[Part]:
    cupola = (0.32, -0.3, ROOF)
    yield DARK_TAN, lathe(cupola, UP, [(0, 0.37), (0.08, 0.35)], 10)
    yield TRACK, lathe(cupola, UP, [(0.08, 0.3), (0.14, 0.3)], 10, end_cap=False)
    yield TAN, lathe(cupola, UP, [(0.14, 0.35), (0.24, 0.24)], 10, start_cap=True)
    yield STEEL, box((0.32, -0.3, ROOF + 0.26), (0.2, 0.04, 0.04), bottom=False)
    yield DARK_TAN, lathe((-0.38, -0.15, ROOF), UP, [(0, 0.27), (0.05, 0.24)], 8)
    yield DARK_TAN, box((0.25, 0.48, ROOF + 0.06), (0.24, 0.2, 0.12), bottom=False)
    yield TRACK, box((0.25, 0.58, ROOF + 0.07), (0.18, 0.02, 0.06))
    mast = Vector((-0.42, -0.82, ROOF))
    yield TRACK, lathe(mast, UP, [(0, 0.06), (0.14, 0.022), (1.15, 0.014)], 4)
    hoist = [mast + Vector(p) for p in ((0, 0, 1.13), (-0.02, 0, 0.87), (0.02, 0, 0.87))]
    yield RED, fan(hoist, mast + Vector((0.2, -0.45, 0.98))) + [hoist[::-1]]


def _roundels() -> Iterator[Part]:
    """A star on a disc, standing just clear of each side plate."""
    waist, roof = _plan(1, WAIST), _plan(ROOF_SCALE, ROOF)
    plate = [waist[1], waist[2], roof[2], roof[1]]
    out = normal(plate)
    centre = sum(plate, Vector()) / len(plate)
    yield RED, both_sides([ring(centre + out * 0.01, 0.255, 12, out)])
    centre += out * 0.02
    tips, notches = ring(centre, 0.23, 5, out, 0.25), ring(centre, 0.09, 5, out, 0.75)
    yield CREAM, both_sides(fan([p for pair in zip(tips, notches) for p in pair], centre))


def _plan(scale: float, z: float) -> Ring:
    outline = PLAN + [(-x, y) for x, y in reversed(PLAN)]
    return [Vector((x * scale, y * scale, z)) for x, y in outline]
