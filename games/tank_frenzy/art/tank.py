"""The tanks' node trees. The game finds the nodes by name."""

from collections.abc import Iterable

from mathutils import Vector

import tank_hull
import tank_turret
from nodes import Part, add_node
from palette import TAN, TRACK, Livery
from shapes import both_sides, box, extrude_x, lathe, loft


def build(livery: Livery) -> None:
    """All but the tracks, which are a model of their own."""
    hull = add_node("hull", _painted(tank_hull.parts(), livery))
    turret = add_node("turret", _painted(tank_turret.parts(), livery), hull, (0, 0, tank_hull.DECK))
    gun = _painted(tank_turret.barrel_parts(), livery)
    barrel = add_node("barrel", gun, turret, tank_turret.HINGE)
    add_node("muzzle", parent=barrel, location=(0, tank_turret.BARREL_LENGTH, 0))


def build_plain(livery: Livery) -> None:
    """The same outline in about a hundred triangles, for a crowd."""
    deck = tank_hull.DECK
    body = [(-2.3, 0.7), (2.3, 0.7), (2.4, 1.05), (1.25, deck), (-2.05, deck)]
    belt = [(-1.6, 0), (1.6, 0), (2.35, 0.55), (2.15, 1.0), (-2.15, 1.0), (-2.35, 0.55)]
    parts = [(TAN, extrude_x(body, -1.2, 1.2)), (TRACK, both_sides(extrude_x(belt, 0.98, 1.58)))]
    hull = add_node("hull", _painted(parts, livery))

    plan = [(0.7, -1.3), (1.0, 0.1), (0.5, 1.08), (-0.5, 1.08), (-1.0, 0.1), (-0.7, -1.3)]
    rings = [[Vector((x * s, y * s, z)) for x, y in plan] for s, z in ((1, 0), (0.8, 0.8))]
    tube = [(0, 0.17), (tank_turret.BARREL_LENGTH, 0.14)]
    dark = lathe(tank_turret.HINGE, (0, 1, 0), tube, 4)
    dark += box((0.25, -0.3, 0.88), (0.6, 0.6, 0.16), bottom=False)
    parts = [(TAN, loft(rings, start_cap=False)), (TRACK, dark)]
    add_node("turret", _painted(parts, livery), hull, (0, 0, deck))


def _painted(parts: Iterable[Part], livery: Livery) -> list[Part]:
    return [(livery.get(paint, paint), faces) for paint, faces in parts]
