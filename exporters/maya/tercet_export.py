"""An "Export to Tercet" command for Maya 2022 or later.

It exports the selection as FBX to a temporary folder and has `tercet convert` do the rest.
It follows Autodesk's command reference, and has not been run in Maya.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from maya import cmds, mel

MENU = "tercetMenu"
PROGRAM_PREFERENCE = "tercetProgram"

FBX_OPTIONS = {
    "FBXExportInAscii": False,
    "FBXExportEmbeddedTextures": True,  # the temporary file lies far from the project's textures
    "FBXExportSmoothMesh": False,  # off gives the smoothed polygons, and on a cage for subdivision
    "FBXExportSkins": True,
    "FBXExportShapes": True,
    "FBXExportInstances": True,
    "FBXExportLights": True,
    "FBXExportCameras": True,
    "FBXExportInputConnections": True,  # brings the joints of a selected skin
    "FBXExportConstraints": False,
    "FBXExportBakeComplexAnimation": True,  # constraints, IK and expressions become keys
}


class ExportError(RuntimeError):
    """Why nothing was written, in words for the artist."""


def export_selection(file: str | os.PathLike[str]) -> list[str]:
    """Writes the selection to a .tmesh file, with no dialog. Returns tercet's messages, or raises ExportError."""
    _expect_selection()
    program = _find_tercet()
    target = Path(file).absolute()
    if target.suffix.lower() != ".tmesh":
        target = target.with_name(f"{target.name}.tmesh")
    with tempfile.TemporaryDirectory(prefix="tercet-") as folder:
        source = Path(folder) / "selection.fbx"
        _write_fbx(source)
        return _convert(program, source, target)


def export_with_dialog(*_menu_state: object) -> None:
    """Asks for a file, exports the selection to it and shows what tercet says."""
    try:
        _expect_selection()
        _find_tercet()
        chosen = cmds.fileDialog2(caption="Export to Tercet", fileFilter="Tercet model (*.tmesh)", fileMode=0)
        if not chosen:
            return
        messages = export_selection(chosen[0])
    except ExportError as error:
        _show(str(error), "critical")
        return
    print(f"Exported {chosen[0]}")
    if messages:
        _show("\n".join(messages), "warning")


def choose_program(*_menu_state: object) -> None:
    """Asks where the tercet program is, and keeps the answer in Maya's preferences."""
    chosen = cmds.fileDialog2(caption="Choose the tercet program", fileFilter="All files (*)", fileMode=1)
    if chosen:
        cmds.optionVar(stringValue=(PROGRAM_PREFERENCE, chosen[0]))


def install_menu() -> None:
    """Adds a Tercet menu to the main window. In batch mode, where there is none, it does nothing."""
    if cmds.about(batch=True):
        return
    if cmds.menu(MENU, exists=True):
        cmds.deleteUI(MENU, menu=True)
    menu = cmds.menu(MENU, label="Tercet", parent=mel.eval("$tercetMainWindow = $gMainWindow"))
    cmds.menuItem(label="Export to Tercet...", parent=menu, command=export_with_dialog)
    cmds.menuItem(label="Choose the tercet Program...", parent=menu, command=choose_program)


def _expect_selection() -> None:
    if not cmds.ls(selection=True):
        raise ExportError("Nothing is selected.")


def _find_tercet() -> str:
    preferred = cmds.optionVar(query=PROGRAM_PREFERENCE) if cmds.optionVar(exists=PROGRAM_PREFERENCE) else ""
    program = shutil.which(preferred or "tercet")
    if program:
        return program
    problem = f'"{preferred}" is not a program' if preferred else "The tercet program is not on the PATH"
    raise ExportError(f"{problem}. Use Tercet > Choose the tercet Program.")


def _mel_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _write_fbx(file: Path) -> None:
    """Leaves the artist's own FBX settings as they were."""
    try:
        cmds.loadPlugin("fbxmaya", quiet=True)
        mel.eval("FBXPushSettings")
        try:
            _set_fbx_options()
            mel.eval(f"FBXExport -f {_mel_string(file.as_posix())} -s")
        finally:
            mel.eval("FBXPopSettings")
    except RuntimeError as error:
        raise ExportError(f"Maya's FBX export failed: {error}") from error
    if not file.is_file():
        raise ExportError("Maya's FBX export wrote no file. The Script Editor may say why.")


def _set_fbx_options() -> None:
    mel.eval("FBXResetExport")
    for command, enabled in FBX_OPTIONS.items():
        mel.eval(f"{command} -v {'true' if enabled else 'false'}")
    mel.eval(f"FBXExportBakeComplexStart -v {round(cmds.playbackOptions(query=True, animationStartTime=True))}")
    mel.eval(f"FBXExportBakeComplexEnd -v {round(cmds.playbackOptions(query=True, animationEndTime=True))}")


def _convert(program: str, source: Path, target: Path) -> list[str]:
    try:
        result = subprocess.run(
            [program, "convert", str(source), str(target)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
            env=_environment_outside_maya(),
        )
    except OSError as error:
        raise ExportError(f"{program} cannot be run: {error.strerror}") from error
    messages = result.stderr.replace(f"{source.parent}{os.sep}", "").strip()
    if result.returncode != 0:
        raise ExportError(messages or f"tercet convert ended with status {result.returncode}")
    return messages.splitlines()


def _environment_outside_maya() -> dict[str, str]:
    """Maya puts its own libraries first, and its oneTBB is not the one that tercet was built with."""
    environment = dict(os.environ)
    home = environment.get("MAYA_LOCATION")
    for name in ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"):
        if home and name in environment:
            folders = environment[name].split(os.pathsep)
            environment[name] = os.pathsep.join(folder for folder in folders if not folder.startswith(home))
    return environment


def _show(text: str, icon: str) -> None:
    print(text)
    # The dialog takes text with a tag in it for markup, and the artist's names may hold anything.
    plain = text.replace("<", "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}")
    cmds.confirmDialog(title="Export to Tercet", message=plain, button=["OK"], icon=icon)
