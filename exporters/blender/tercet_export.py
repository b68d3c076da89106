"""A Blender add-on: File > Export > Tercet (.tmesh).

It exports glTF to a temporary folder and has `tercet convert` do the rest.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import addon_utils
import bpy
from bpy.props import BoolProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

bl_info = {
    "name": "Export to Tercet",
    "description": "Exports the selection as a .tmesh file for the Tercet engine",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "File > Export > Tercet (.tmesh)",
    "category": "Import-Export",
}


class ExportError(Exception):
    """Why nothing was written, in words for the artist."""


def find_tercet(preferred: str) -> str:
    """The program that the preference names, or else the one on the PATH."""
    program = shutil.which(bpy.path.abspath(os.path.expanduser(preferred)) if preferred else "tercet")
    if program:
        return program
    problem = f'"{preferred}" is not a program' if preferred else "The tercet program is not on the PATH"
    raise ExportError(f"{problem}. Choose it in Edit > Preferences > Add-ons > Export to Tercet.")


def write_gltf(file: Path, selection_only: bool, animation: bool) -> None:
    _, loaded = addon_utils.check("io_scene_gltf2")
    if not loaded:
        raise ExportError('Enable the add-on "glTF 2.0 format" in Edit > Preferences > Add-ons.')
    try:
        with scope_options(selection_only) as scope:
            bpy.ops.export_scene.gltf(
                filepath=str(file),
                export_format="GLB",
                use_active_scene=True,
                export_apply=not would_lose_shape_keys(selection_only),
                export_extras=True,
                export_lights=True,
                export_cameras=True,
                export_animations=animation,
                **scope,
            )
    except RuntimeError as error:
        raise ExportError(f"Blender's glTF export failed: {error}") from error


@contextmanager
def scope_options(selection_only: bool) -> Iterator[dict[str, bool]]:
    """Given a selection, Blender's exporter bakes a clip for each object that has none, even one that stands still.

    That is needed only when a parent is left out, so any other selection is put to it as a collection.
    """
    objects = exported_objects(selection_only)
    if not selection_only or any(item.parent and not item.parent.select_get() for item in objects):
        yield {"use_selection": selection_only}
        return
    collection = bpy.data.collections.new("Tercet export")
    try:
        for item in objects:
            collection.objects.link(item)
        with bpy.context.temp_override(collection=collection):
            yield {"use_active_collection": True}
    finally:
        bpy.data.collections.remove(collection)


def exported_objects(selection_only: bool) -> list[bpy.types.Object]:
    return [item for item in bpy.context.view_layer.objects if item.select_get() or not selection_only]


def would_lose_shape_keys(selection_only: bool) -> bool:
    """Blender's exporter applies all modifiers or none, and a mesh with one applied has no shape keys."""
    meshes = (item for item in exported_objects(selection_only) if item.type == "MESH")
    return any(item.data.shape_keys and item.modifiers for item in meshes)


def modifier_warnings(selection_only: bool) -> list[str]:
    if not would_lose_shape_keys(selection_only):
        return []
    return [
        f'warning: the modifiers of "{item.name}" are left out, since Blender cannot export them with shape keys'
        for item in exported_objects(selection_only)
        if any(modifier.type != "ARMATURE" and modifier.show_viewport for modifier in item.modifiers)
    ]


def convert(program: str, source: Path, target: Path) -> list[str]:
    """Returns the program's messages, which speak of `source` by its name alone."""
    try:
        result = subprocess.run(
            [program, "convert", str(source), str(target)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise ExportError(f"{program} cannot be run: {error.strerror}") from error
    messages = result.stderr.replace(f"{source.parent}{os.sep}", "").strip()
    if result.returncode != 0:
        raise ExportError(messages or f"tercet convert ended with status {result.returncode}")
    return messages.splitlines()


class TercetPreferences(bpy.types.AddonPreferences):
    bl_idname = __name__

    program: StringProperty(
        name="tercet program", description="Leave it empty to use the one on the PATH", subtype="FILE_PATH"
    )

    def draw(self, _context: bpy.types.Context) -> None:
        self.layout.prop(self, "program")


class ExportTercet(bpy.types.Operator, ExportHelper):
    """Export the selection as a .tmesh file for the Tercet engine"""

    bl_idname = "export_scene.tercet"
    bl_label = "Export to Tercet"

    filename_ext = ".tmesh"
    filter_glob: StringProperty(default="*.tmesh", options={"HIDDEN"})
    use_selection: BoolProperty(name="Selected Objects", description="Leave out all that is not selected", default=True)
    use_animation: BoolProperty(name="Animation", description="Export each action as a clip", default=True)

    def execute(self, context: bpy.types.Context) -> set[str]:
        target = Path(bpy.path.ensure_ext(bpy.path.abspath(self.filepath), self.filename_ext)).absolute()
        try:
            messages = self.export(context, target)
        except ExportError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        # The status bar shows only the last report, and that should be a warning if there is one.
        self.report({"INFO"}, f"Exported {target}")
        for message in messages:
            self.report({"WARNING" if message.startswith("warning:") else "INFO"}, message.removeprefix("warning: "))
        return {"FINISHED"}

    def export(self, context: bpy.types.Context, target: Path) -> list[str]:
        if not exported_objects(self.use_selection):
            raise ExportError("Nothing is selected." if self.use_selection else "The scene is empty.")
        program = find_tercet(context.preferences.addons[__name__].preferences.program)
        with tempfile.TemporaryDirectory(prefix="tercet-") as folder:
            source = Path(folder) / f"{target.stem}.glb"
            write_gltf(source, self.use_selection, self.use_animation)
            return modifier_warnings(self.use_selection) + convert(program, source, target)


def add_menu_item(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(ExportTercet.bl_idname, text="Tercet (.tmesh)")


def register() -> None:
    bpy.utils.register_class(TercetPreferences)
    bpy.utils.register_class(ExportTercet)
    bpy.types.TOPBAR_MT_file_export.append(add_menu_item)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(add_menu_item)
    bpy.utils.unregister_class(ExportTercet)
    bpy.utils.unregister_class(TercetPreferences)
