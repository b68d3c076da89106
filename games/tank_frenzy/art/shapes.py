"""Geometry as lists of faces, each wound anticlockwise seen from outside."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from random import Random

from mathutils import Matrix, Vector
from mathutils.geometry import normal

Point = Sequence[float]
Ring = list[Vector]
Face = list[Vector]


def ring(
    centre: Point, radius: float, sides: int, axis: Point = (0, 0, 1), turn: float = 0
) -> Ring:
    """A regular polygon anticlockwise round `axis`, turned by `turn` sides."""
    direction = Vector(axis).normalized()
    u = (Vector((0, 0, 1)) if abs(direction.z) < 0.99 else Vector((0, 1, 0))).cross(direction)
    u.normalize()
    v = direction.cross(u)
    angles = (math.tau * (i + turn) / sides for i in range(sides))
    return [Vector(centre) + radius * (math.cos(a) * u + math.sin(a) * v) for a in angles]


def loft(rings: Sequence[Ring], start_cap: bool = True, end_cap: bool = True) -> list[Face]:
    """Skins rings that run anticlockwise round the direction from first to last."""
    faces = [
        [a[i - 1], a[i], b[i], b[i - 1]] for a, b in pairwise(rings) for i in range(len(a))
    ]
    if start_cap:
        faces.append(rings[0][::-1])
    if end_cap:
        faces.append(rings[-1])
    return faces


def fan(rim: Ring, apex: Point) -> list[Face]:
    return [[rim[i - 1], rim[i], Vector(apex)] for i in range(len(rim))]


def lathe(
    origin: Point,
    axis: Point,
    profile: Iterable[tuple[float, float]],
    sides: int,
    start_cap: bool = False,
    end_cap: bool = True,
) -> list[Face]:
    """Revolves (distance along `axis`, radius) pairs."""
    direction = Vector(axis).normalized()
    rings = [ring(Vector(origin) + direction * d, r, sides, axis, 0.5) for d, r in profile]
    return loft(rings, start_cap, end_cap)


def box(centre: Point, size: Point, bottom: bool = True) -> list[Face]:
    x, y, z = (extent / 2 for extent in size)
    corners = ((-x, -y), (x, -y), (x, y), (-x, y))
    rings = [[Vector(centre) + Vector((*c, height)) for c in corners] for height in (-z, z)]
    return loft(rings, start_cap=bottom)


def extrude_x(outline: Sequence[tuple[float, float]], left: float, right: float) -> list[Face]:
    """Extrudes an anticlockwise (y, z) outline."""
    return loft([[Vector((x, y, z)) for y, z in outline] for x in (left, right)])


def blob(centre: Point, radii: Point, corners: int, seed: int) -> list[Face]:
    """An irregular ellipsoid of 2 * corners - 4 triangles."""
    random = Random(seed)
    phase = random.uniform(0, math.tau)
    golden_angle = math.pi * (3 - math.sqrt(5))
    points = []
    for i in range(corners):
        z = 1 - (2 * i + 1) / corners
        angle = phase + golden_angle * i + random.uniform(-0.12, 0.12)
        r = math.sqrt(1 - z * z)
        points.append(Vector((r * math.cos(angle), r * math.sin(angle), z)))
    placement = Matrix.Translation(centre) @ Matrix.Diagonal((*radii, 1))
    return transformed(_convex_hull(points), placement)


def transformed(faces: Iterable[Face], matrix: Matrix) -> list[Face]:
    winding = -1 if matrix.is_negative else 1
    return [[matrix @ point for point in face[::winding]] for face in faces]


def both_sides(faces: list[Face]) -> list[Face]:
    """The faces and their mirror image across x = 0."""
    return faces + transformed(faces, Matrix.Diagonal((-1, 1, 1, 1)))


def grounded(faces: Iterable[Face]) -> list[Face]:
    """Lifts buried corners to z = 0 and drops the faces that end up lying there."""
    return [
        [Vector((p.x, p.y, max(p.z, 0))) for p in face]
        for face in faces
        if any(p.z > 1e-5 for p in face)
    ]


def _convex_hull(points: list[Vector]) -> list[Face]:
    faces = []
    for a, b, c in combinations(points, 3):
        direction = normal(a, b, c)
        heights = [direction.dot(p - a) for p in points]
        if max(heights) < 1e-5:
            faces.append([a, b, c])
        elif min(heights) > -1e-5:
            faces.append([c, b, a])
    return faces
