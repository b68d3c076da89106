"""The ground, the shell, obstacles of at most 45 triangles, and the larger landmarks."""

from random import Random

from mathutils import Vector

import palette
from nodes import add_node, map_quads
from shapes import blob, box, fan, grounded, lathe, loft, ring

ORIGIN = (0, 0, 0)
FORWARD = (0, 1, 0)
UP = (0, 0, 1)


def ground() -> None:
    tile = [Vector((x, y, 0)) for x, y in ((-32, -32), (32, -32), (32, 32), (-32, 32))]
    map_quads(add_node("ground", [(palette.GRASS, [tile])]), repeats=2)


def shell() -> None:
    body = lathe(ORIGIN, FORWARD, [(-0.35, 0.06), (-0.15, 0.11), (0.08, 0.11)], 6, True, False)
    tip = lathe(ORIGIN, FORWARD, [(0.08, 0.11), (0.24, 0.075), (0.35, 0.015)], 6)
    add_node("shell", [(palette.TRACER, body), (palette.SHELL_TIP, tip)])


def rock() -> None:
    add_node(
        "rock",
        [
            (palette.STONE, grounded(blob((-0.1, 0, 0.3), (0.78, 0.7, 0.72), 15, seed=11))),
            (palette.DARK_STONE, grounded(blob((0.5, 0.3, 0.1), (0.4, 0.42, 0.4), 9, seed=4))),
        ],
    )


def crate() -> None:
    """About its middle, since it tumbles."""
    faces = box(ORIGIN, (1.5, 1.5, 1.5))
    map_quads(add_node("crate", [(palette.PLANKS, faces)]))


def barrel() -> None:
    # A band laid over the drum costs 18 triangles; cutting it in would cost 36.
    drum = lathe(ORIGIN, UP, [(0, 0.4), (1.15, 0.4)], 9)
    band = lathe(ORIGIN, UP, [(0.44, 0.42), (0.72, 0.42)], 9, end_cap=False)
    *wall, lid = drum
    add_node("barrel", [(palette.RED, wall), (palette.RUST, [lid]), (palette.CREAM, band)])


def crater() -> None:
    """The rim of a pool 14 m across, low enough to drive over."""
    random = Random(2)
    rings = [
        [p * random.uniform(0.95, 1.05) for p in ring((0, 0, z), radius, 22, turn=turn)]
        for z, radius, turn in ((-0.05, 8.7, 0), (0.4, 7.5, 0.4), (0, 6.4, 0))
    ]
    quads = loft(rings, start_cap=False, end_cap=False)
    faces = [half for a, b, c, d in quads for half in ([a, b, c], [a, c, d])]
    add_node("crater", [(palette.TRACK, faces)])


def mountains() -> None:
    """A ring of peaks beyond the terrain's edge, and the ground out to them."""
    random = Random(8)
    rock, snow = [], []
    for place in ring(ORIGIN, 255, 26):
        foot = place * random.uniform(0.95, 1.12)
        height = random.uniform(38, 82)
        apex = foot + Vector((random.uniform(-9, 9), random.uniform(-9, 9), height))
        base = ring(foot, random.uniform(55, 70), 7, turn=random.random())
        snowline = [p.lerp(apex, random.uniform(0.6, 0.76)) for p in base]
        rock += loft([base, snowline], start_cap=False, end_cap=False)
        (snow if height > 55 else rock).extend(fan(snowline, apex))
    valley = loft([ring((0, 0, 0.1), r, 4, turn=0.5) for r in (400, 190)], False, False)
    parts = [(palette.MOUNTAIN, rock), (palette.SNOW, snow), (palette.DARK_NEEDLES, valley)]
    add_node("mountains", parts)
