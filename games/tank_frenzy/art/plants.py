"""Trees of at most 60 triangles and a bush of at most 45: thousands are in view at once."""

import palette
from nodes import add_node
from shapes import Face, Point, blob, fan, grounded, loft, ring


def pine() -> None:
    add_node(
        "pine",
        [
            (palette.BARK, _trunk(0.32, (0, 0, 1.4), 0.22, sides=5)),
            (palette.DARK_NEEDLES, _tier(1.2, 4.0, 2.0, 0.0) + _tier(2.6, 5.1, 1.6, 0.5)),
            (palette.NEEDLES, _tier(3.9, 6.0, 1.2, 0.1) + _tier(5.1, 7.0, 0.8, 0.6)),
        ],
    )


def oak() -> None:
    add_node(
        "oak",
        [
            (palette.BARK, _trunk(0.5, (0.05, 0, 2.9), 0.22, sides=4)),
            (palette.LEAVES, blob((0, 0, 3.85), (2.1, 2.1, 1.8), 14, seed=1)),
            (palette.DARK_LEAVES, blob((1.3, 0.5, 2.85), (1.45, 1.45, 1.15), 9, seed=2)),
            (palette.DARK_LEAVES, blob((-1.25, -0.5, 3.0), (1.45, 1.5, 1.15), 9, seed=5)),
        ],
    )


def birch() -> None:
    add_node(
        "birch",
        [
            (palette.BIRCH_BARK, _trunk(0.22, (0.12, 0, 3.4), 0.11, sides=4)),
            (palette.GOLD_LEAVES, blob((0.1, 0, 4.4), (1.35, 1.35, 1.95), 14, seed=4)),
            (palette.ORANGE_LEAVES, blob((-0.65, 0.35, 3.1), (1.0, 1.0, 1.1), 9, seed=6)),
            (palette.ORANGE_LEAVES, blob((0.85, -0.4, 3.55), (0.9, 0.9, 1.0), 9, seed=8)),
        ],
    )


def bush() -> None:
    add_node(
        "bush",
        [
            (palette.DARK_LEAVES, grounded(blob((0, 0, 0.45), (0.9, 0.9, 0.8), 13, seed=3))),
            (palette.LEAVES, grounded(blob((0.7, 0.25, 0.25), (0.6, 0.6, 0.6), 9, seed=9))),
            (palette.LEAVES, grounded(blob((-0.65, -0.3, 0.2), (0.55, 0.6, 0.55), 8, seed=2))),
        ],
    )


def _trunk(radius: float, top: Point, top_radius: float, sides: int) -> list[Face]:
    rings = [ring((0, 0, 0), radius, sides), ring(top, top_radius, sides)]
    return loft(rings, start_cap=False, end_cap=False)


def _tier(base: float, tip: float, radius: float, turn: float) -> list[Face]:
    """A cone of branches, closed because a camera at tank height looks up into it."""
    rim = ring((0, 0, base), radius, 7, turn=turn)
    return fan(rim, (0, 0, tip)) + [rim[::-1]]
