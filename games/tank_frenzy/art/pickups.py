"""What a tank can pick up: each about 1.6 m, about its middle."""

from mathutils import Vector

from nodes import add_node
from palette import BLUE_GLOW, GREEN_GLOW, LAMP, ORANGE_GLOW
from shapes import both_sides, box, fan, lathe, loft


def repair() -> None:
    cross = box((0, 0, 0), (1.6, 0.5, 0.54)) + box((0, 0, 0), (0.54, 0.49, 1.6))
    inlay = box((0, 0, 0), (1.25, 0.56, 0.2)) + box((0, 0, 0), (0.2, 0.55, 1.25))
    add_node("repair", [(GREEN_GLOW, cross), (LAMP, inlay)])


def rapid() -> None:
    parts = []
    for x in (-0.52, 0, 0.52):
        foot, up = (x, 0, -0.8 if x else -0.7), (0, 0, 1)
        parts.append((ORANGE_GLOW, lathe(foot, up, [(0, 0.23), (0.9, 0.21)], 8, True, False)))
        parts.append((LAMP, lathe(foot, up, [(0.9, 0.21), (1.25, 0.15), (1.5, 0.02)], 8)))
    add_node("rapid", parts)


def shield() -> None:
    half = [(0.5, -0.4), (0.7, 0.1), (0.7, 0.65)]
    outline = [(0, -0.85), *half, (0, 0.85), *((-x, z) for x, z in reversed(half))]
    rim, face = (
        [Vector((depth, y * scale, z * scale)) for y, z in outline]
        for depth, scale in ((0, 1), (0.14, 0.8))
    )
    edge = loft([rim, face], start_cap=False, end_cap=False)
    add_node("shield", [(LAMP, both_sides(edge)), (BLUE_GLOW, both_sides(fan(face, (0.3, 0, 0))))])
