"""The arena's stonework. Each piece stands on z = 0, and runs along X."""

from collections.abc import Iterable, Iterator

from mathutils import Matrix, Vector

from nodes import Part, add_node, map_walls
from palette import (
    CREAM,
    DARK_PAVING,
    DARK_SANDSTONE,
    MASONRY,
    PAVING,
    RED,
    ROOF_TILES,
    SANDSTONE,
    SOOT,
)
from shapes import Face, both_sides, box, extrude_x, fan, lathe, loft, ring, transformed

UP = (0, 0, 1)
MASONRY_METRES = 7.5


def wall() -> None:
    """15 m long, 2.5 thick and 5 high below its battlements."""
    merlons = [face for i in range(5) for face in _block(3 * i - 6, 0, 1.7, 2.5, 5.3, 6.3)]
    foot = extrude_x([(-1.6, 0), (1.6, 0), (1.25, 1), (-1.25, 1)], -7.5, 7.5)
    _add(
        "wall",
        [
            (MASONRY, _block(0, 0, 15, 2.5, 0, 4.9)),
            (SANDSTONE, box((0, 0, 5.1), (15, 2.9, 0.4)) + merlons),
            (DARK_SANDSTONE, foot),
        ],
    )


def cover() -> None:
    """10 m long, 1.6 thick and 2.8 high, with footings for a slope."""
    posts = both_sides(_block(4.3, 0, 1.4, 1.9, -1, 3.1))
    caps = both_sides(fan(ring((4.3, 0, 3.1), 1.3, 4, turn=0.5), (4.3, 0, 3.6)))
    _add(
        "cover",
        [
            (MASONRY, _block(0, 0, 7.2, 1.4, -1, 2.5)),
            (SANDSTONE, box((0, 0, 2.65), (7.2, 1.7, 0.3)) + caps),
            (DARK_SANDSTONE, posts),
        ],
    )


def tower() -> None:
    _add("tower", _tower(4.6, 10))


def gatehouse() -> None:
    """Two towers, and a bridge over a gap 12 m wide and 7 high."""
    aside = Matrix.Translation((9, 0, 0))
    parts = [(paint, both_sides(transformed(faces, aside))) for paint, faces in _tower(3.25, 11)]
    merlons = [face for x in (-3.6, 0, 3.6) for face in _block(x, 0, 2, 3.4, 9.6, 10.5)]
    banner = [Vector((x, -1.74, z)) for x, z in ((0, 6.3), (1, 7), (1, 9.2), (-1, 9.2), (-1, 7))]
    parts += [
        (MASONRY, box((0, 0, 8.1), (13, 3.4, 2.2))),
        (SANDSTONE, box((0, 0, 9.4), (13, 3.8, 0.4)) + merlons),
        (RED, [banner]),
        (CREAM, _star((0, -1.77, 8), 0.7, (0, -1, 0))),
    ]
    _add("gatehouse", parts)


def keep() -> None:
    """A platform 14 m square and 5 high, with a parapet on all sides but -X."""
    parapet = _block(6.6, 0, 0.8, 12.4, 5, 6.2)
    for y in (-6.6, 6.6):
        parapet += _block(0, y, 14, 0.8, 5, 6.2)
    _add(
        "keep",
        [
            (MASONRY, _block(0, 0, 14, 14, 0, 4.6)),
            (DARK_SANDSTONE, box((0, 0, 4.8), (14.02, 14.4, 0.4))),
            (SANDSTONE, parapet),
            (CREAM, _star((0, 0, 5.02), 3, UP)),
        ],
    )


def plaza() -> None:
    """Rings of flagstones 32 m across, just above the ground."""
    parts: list[Part] = [(DARK_SANDSTONE, [ring((0, 0, 0.02), 16.3, 32)])]
    for i, (radius, sides) in enumerate(((4, 16), (7, 16), (10, 32), (13, 32))):
        edges = [ring((0, 0, 0.05), r, sides) for r in (radius + 3, radius)]
        for j, flag in enumerate(loft(edges, start_cap=False, end_cap=False)):
            middle = sum(flag, Vector()) / 4
            parts.append((DARK_PAVING if (i + j) % 2 else PAVING, [[p.lerp(middle, 0.04) for p in flag]]))
    parts += [(ROOF_TILES, [ring((0, 0, 0.05), 3.9, 16)]), (CREAM, _star((0, 0, 0.08), 3.4, UP))]
    add_node("plaza", parts)


def _add(name: str, parts: Iterable[Part]) -> None:
    map_walls(add_node(name, parts), MASONRY_METRES)


def _block(x: float, y: float, length: float, depth: float, foot: float, top: float) -> list[Face]:
    return box((x, y, (foot + top) / 2), (length, depth, top - foot), bottom=False)


def _tower(radius: float, height: float) -> Iterator[Part]:
    def band(*profile: tuple[float, float]) -> list[Face]:
        return lathe((0, 0, 0), UP, [(z, radius + out) for z, out in profile], 8, end_cap=False)

    yield DARK_SANDSTONE, band((0, 0.45), (1.3, 0))
    yield MASONRY, band((1.3, 0), (height - 2, 0))
    yield SANDSTONE, band((height - 2, 0), (height - 1.3, 0.55), (height, 0.55))
    eaves = ring((0, 0, height), radius + 1.1, 8, turn=0.5)
    yield ROOF_TILES, fan(eaves, (0, 0, height + 1.3 * radius)) + [eaves[::-1]]
    for slit in ring((0, 0, height - 4), radius * 0.9, 4):
        yield SOOT, box(slit, (0.4, 0.4, 1.6))


def _star(centre: tuple[float, float, float], radius: float, axis: tuple[int, int, int]) -> list[Face]:
    turn = -0.25 if axis == UP else 0.25
    tips, notches = ring(centre, radius, 5, axis, turn), ring(centre, radius * 0.4, 5, axis, turn + 0.5)
    return fan([point for pair in zip(tips, notches) for point in pair], centre)
