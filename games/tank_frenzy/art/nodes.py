"""Turns painted faces into scene objects."""

from collections.abc import Iterable, Sequence

import bpy
from mathutils import Vector

from materials import material
from palette import Paint
from shapes import Face, Point

Part = tuple[Paint, list[Face]]


def add_node(
    name: str,
    parts: Iterable[Part] | None = None,
    parent: bpy.types.Object | None = None,
    location: Point = (0, 0, 0),
) -> bpy.types.Object:
    """Adds a flat-shaded object, or an empty if there are no parts."""
    node = bpy.data.objects.new(name, None if parts is None else _mesh(name, parts))
    node.parent = parent
    node.location = location
    bpy.context.scene.collection.objects.link(node)
    return node


def map_quads(node: bpy.types.Object, repeats: float = 1) -> None:
    """Covers each quad with `repeats` x `repeats` copies of its texture."""
    corners = ((0, 0), (repeats, 0), (repeats, repeats), (0, repeats))
    layer = node.data.uv_layers.new()
    for polygon in node.data.polygons:
        for loop, uv in zip(polygon.loop_indices, corners, strict=True):
            layer.data[loop].uv = uv


def map_walls(node: bpy.types.Object, metres: float) -> None:
    """Lays the texture level along each face, repeating every so many metres."""
    layer = node.data.uv_layers.new()
    for polygon in node.data.polygons:
        along = Vector((0, 0, 1)).cross(polygon.normal)
        for loop, index in zip(polygon.loop_indices, polygon.vertices):
            point = node.data.vertices[index].co
            uv = (point.dot(along.normalized()), point.z) if along.length > 0.1 else point.xy
            layer.data[loop].uv = Vector(uv) / metres


def add_clip(node: bpy.types.Object, name: str, poses: Sequence[tuple[Point, float]]) -> None:
    """Keys a place and a turn about X in each frame. Tracks of one name export as one clip."""
    for frame, (location, angle) in enumerate(poses):
        node.location, node.rotation_euler.x = location, angle
        node.keyframe_insert("location", frame=frame)
        node.keyframe_insert("rotation_euler", frame=frame)
    animation = node.animation_data
    track = animation.nla_tracks.new()
    track.name = name
    track.strips.new(name, 0, animation.action)
    animation.action = None
    node.location, node.rotation_euler.x = poses[0]


def _mesh(name: str, parts: Iterable[Part]) -> bpy.types.Mesh:
    painted = [(paint, face) for paint, faces in parts for face in faces]
    paints = list(dict.fromkeys(paint for paint, _ in painted))
    points: list[Point] = []
    polygons: list[Sequence[int]] = []
    for _, face in painted:
        polygons.append(range(len(points), len(points) + len(face)))
        points.extend(face)

    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], polygons)
    for paint in paints:
        mesh.materials.append(material(paint))
    for polygon, (paint, _) in zip(mesh.polygons, painted):
        polygon.material_index = paints.index(paint)
    return mesh
