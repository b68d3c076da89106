"""Runs inside Blender for blender_test.py: installs the add-on, builds a scene and exports it in several ways.

Its arguments, after "--", are the add-on's file, the tercet program and a folder for the results.
"""

import json
import os
import sys
from pathlib import Path

import bpy

ADDON, TERCET, FOLDER = map(Path, sys.argv[sys.argv.index("--") + 1 :])


def export(name: str, **options: bool) -> str:
    """The error that Blender would show, if any."""
    try:
        bpy.ops.export_scene.tercet(filepath=str(FOLDER / name), **options)
    except RuntimeError as error:
        return str(error)
    return ""


def build_scene() -> None:
    """Blender's own cube, doubled by a modifier and animated, and its lamp are selected. A plane is not."""
    bpy.ops.mesh.primitive_plane_add(size=20)
    bpy.ops.object.select_all(action="DESELECT")
    cube = bpy.data.objects["Cube"]
    cube["class"] = "switch"
    cube.modifiers.new("Row", "ARRAY").count = 2
    for frame, height in ((0, 0), (48, 3)):
        cube.location.z = height
        cube.keyframe_insert("location", frame=frame)
    cube.animation_data.action.name = "Rise"
    bpy.context.scene.frame_set(0)
    cube.select_set(True)
    bpy.data.objects["Light"].select_set(True)


def main() -> None:
    bpy.ops.preferences.addon_install(filepath=str(ADDON))
    bpy.ops.preferences.addon_enable(module=ADDON.stem)
    preferences = bpy.context.preferences.addons[ADDON.stem].preferences
    build_scene()

    os.environ["PATH"] = str(FOLDER)
    errors = {"no program": export("never")}
    preferences.program = str(TERCET)
    errors["selection"] = export("Zo\u00eb's lift; $HOME")
    (FOLDER / "a file").touch()
    errors["unwritable"] = export("a file/inside")

    stand = bpy.data.objects.new("Stand", None)
    stand.location.x = 10
    bpy.context.scene.collection.objects.link(stand)
    bpy.data.objects["Cube"].parent = stand
    errors["child"] = export("child")

    preferences.program = ""
    os.environ["PATH"] = str(TERCET.parent)
    cube = bpy.data.objects["Cube"]
    cube.shape_key_add(name="Basis")
    cube.shape_key_add(name="Bulge").data[0].co.x += 1
    errors["scene"] = export("scene.tmesh", use_selection=False, use_animation=False)
    bpy.ops.object.select_all(action="DESELECT")
    errors["no selection"] = export("never")

    def in_menu() -> bool:
        return any(draw.__module__ == ADDON.stem for draw in bpy.types.TOPBAR_MT_file_export.draw._draw_funcs)

    menu = [in_menu()]
    bpy.ops.preferences.addon_disable(module=ADDON.stem)
    menu.append(in_menu())
    outcome = {"errors": errors, "menu": menu, "collections": bpy.data.collections.keys()}
    (FOLDER / "outcome.json").write_text(json.dumps(outcome), encoding="utf-8")


main()
