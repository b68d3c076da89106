"""Turns palette entries into Blender materials."""

import bpy
import numpy as np

from palette import Paint
from textures import Pixels, rgb

ROUGHNESS = 0.8


def material(paint: Paint) -> bpy.types.Material:
    """Returns the paint's material, creating it on first use."""
    if paint.name in bpy.data.materials:
        return bpy.data.materials[paint.name]

    result = bpy.data.materials.new(paint.name)
    result.use_nodes = True
    result.use_backface_culling = True
    tree = result.node_tree
    inputs = tree.nodes["Principled BSDF"].inputs
    colour = (*(_linear(channel) for channel in rgb(paint.colour)), 1.0)
    inputs["Base Color"].default_value = colour
    inputs["Metallic"].default_value = 0.0
    inputs["Roughness"].default_value = ROUGHNESS
    if paint.emissive:
        inputs["Emission"].default_value = colour
    if paint.texture:
        node = tree.nodes.new("ShaderNodeTexImage")
        node.image = _image(paint.name, paint.texture())
        tree.links.new(node.outputs["Color"], inputs["Base Color"])
    return result


def _linear(srgb: float) -> float:
    return srgb / 12.92 if srgb <= 0.04045 else ((srgb + 0.055) / 1.055) ** 2.4


def _image(name: str, pixels: Pixels) -> bpy.types.Image:
    height, width, _ = pixels.shape
    rgba = np.ones((height, width, 4), dtype=np.float32)
    rgba[..., :3] = pixels.clip(0.0, 1.0)
    image = bpy.data.images.new(name, width, height)
    image.pixels.foreach_set(rgba.ravel())
    image.pack()
    return image
