"""The arena's ironwork: what moves, shines or hurts."""

from collections.abc import Iterator

from mathutils import Matrix, Vector

from nodes import Part, add_node
from palette import BLUE_GLOW, DARK_SANDSTONE, IRON, LAMP, RUST, SOOT, STEEL, STONE, YELLOW
from shapes import box, fan, lathe, ring, transformed

ORIGIN, UP = (0, 0, 0), (0, 0, 1)
VENTS = [(x, y) for x in (-2.7, -0.9, 0.9, 2.7) for y in (-2.7, -0.9, 0.9, 2.7)]


def gate() -> None:
    """Bars over a plate, 12 m wide and 6 high."""
    parts: list[Part] = [(STEEL, box((0, 0, 1), (12, 0.5, 2), bottom=False))]
    for i in range(11):
        bar = [(2, 0.2), (5.4, 0.2), (6, 0.01)]
        parts.append((IRON, lathe((1.1 * i - 5.5, 0, 0), UP, bar, 4, end_cap=False)))
    parts += [(RUST, box((0, 0, z), (12, 0.4, 0.3))) for z in (3.3, 4.8)]
    upright = Matrix.Translation((-6, -0.27, 1.1)) @ Matrix.Rotation(1.5708, 4, "X")
    parts += [(paint, transformed(faces, upright)) for paint, faces in _stripes(12, 0.8)]
    add_node("gate", parts)


def lift() -> None:
    """A pillar 9 m square, whose top is at z = 0."""
    parts: list[Part] = [
        (IRON, box((0, 0, -2.9), (8.7, 8.7, 5), bottom=False)),
        (STEEL, box((0, 0, -0.2), (9, 9, 0.4))),
        *((RUST, box((0, 0, z), (8.9, 8.9, 0.3))) for z in (-1.8, -3.4)),
        *_border(9, 0.02),
    ]
    for x in (-1.4, 0.4):
        arrow = [Vector((x + dx, y, 0.02)) for dx, y in ((0, -1.6), (1.4, 0), (0, 1.6))]
        parts.append((YELLOW, [arrow]))
    add_node("lift", parts)


def grate() -> None:
    """A plate 9 m square with holes, for flames or spikes."""
    holes = [ring((x, y, 0.08), 0.5, 8) for x, y in VENTS]
    plate = box((0, 0, 0.03), (9, 9, 0.06), bottom=False)
    add_node("grate", [(STEEL, plate), (SOOT, holes), *_border(9, 0.08)])


def spikes() -> None:
    cones = [face for x, y in VENTS for face in fan(ring((x, y, 0), 0.42, 5), (x, y, 1.9))]
    add_node("spikes", [(STONE, cones)])


def lamp() -> None:
    """A post whose lamp hangs 8 m up, and 2.4 m in front of it."""
    head = (0, 2.4, 8)
    add_node(
        "lamp",
        [
            (DARK_SANDSTONE, lathe(ORIGIN, UP, [(0, 1.0), (1.5, 0.85), (1.8, 0.4)], 4)),
            (IRON, lathe(ORIGIN, UP, [(1.8, 0.2), (9, 0.12)], 6)),
            (IRON, box((0, 1.2, 8.7), (0.14, 2.7, 0.14))),
            (IRON, lathe((0, 0, 7.3), (0, 1, 1), [(0, 0.06), (1.95, 0.06)], 4)),
            (IRON, lathe(head, UP, [(0.1, 0.7), (0.45, 0.3), (0.7, 0.08)], 8, start_cap=True)),
            (LAMP, lathe(head, UP, [(-0.2, 0.22), (0.1, 0.45)], 8, start_cap=True, end_cap=False)),
        ],
    )


def pylon() -> None:
    """A post for a force field, 4.6 m high."""
    coils = [(BLUE_GLOW, box((0, 0, z), (1.1, 1.1, 0.2))) for z in (1.4, 2.4, 3.4)]
    profile = [(0, 1.1), (0.8, 0.65), (4.1, 0.65), (4.6, 0.2)]
    add_node("pylon", [(IRON, lathe(ORIGIN, UP, profile, 4)), *coils])


def _stripes(length: float, width: float) -> Iterator[Part]:
    """A warning band from the origin along X, facing up."""
    count = round(length / 0.75)

    def edge(i: int, lean: float) -> float:
        return min(max((i + lean) * length / count, 0), length)

    for i in range(-1, count):
        corners = ((edge(i, 0), 0), (edge(i + 1, 0), 0), (edge(i + 1, 1), width), (edge(i, 1), width))
        yield YELLOW if i % 2 else SOOT, [[Vector((x, y, 0)) for x, y in dict.fromkeys(corners)]]


def _border(side: float, z: float, width: float = 0.7) -> Iterator[Part]:
    for quarter in range(4):
        place = Matrix.Rotation(1.5708 * quarter, 4, "Z") @ Matrix.Translation((-side / 2, -side / 2, z))
        for paint, faces in _stripes(side - width, width):
            yield paint, transformed(faces, place)
