"""The Maya command's logic, against a mock of Maya and the real tercet program, which TERCET names."""

import contextlib
import importlib
import io
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

TERCET = Path(os.environ["TERCET"]).absolute()
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "exporters" / "maya"))

# What the mock's FBXExport writes: one triangle of 100 cm, with a texture that is nowhere.
TRIANGLE = """; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXVersion: 7400
}
Objects:  {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,100,0,0,0,100,0
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Model: 2, "Model::sail", "Mesh" {
  }
  Material: 3, "Material::cloth", "" {
  }
  Texture: 4, "Texture::weave", "" {
    RelativeFilename: "<b>weave.png"
  }
}
Connections:  {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
  C: "OP",4,3,"DiffuseColor"
}
"""


class MayaTest(unittest.TestCase):
    def setUp(self) -> None:
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.temporary = self.folder / 'Zo\u00eb "temp"'
        self.temporary.mkdir()
        self.target = self.folder / "old boat; $HOME.tmesh"
        self.fbx = TRIANGLE
        self.commands: list[str] = []
        self.preferences: dict[str, str] = {}

        maya = mock.Mock(spec=["cmds", "mel"])
        maya.mel.eval.side_effect = self.evaluate
        self.cmds = maya.cmds
        self.cmds.ls.return_value = ["sail"]
        self.cmds.about.return_value = False
        self.cmds.optionVar.side_effect = self.option_var
        self.cmds.playbackOptions.side_effect = lambda **flags: 1.0 if "animationStartTime" in flags else 48.0
        self.cmds.fileDialog2.return_value = [str(self.target)]

        stack.enter_context(mock.patch.dict(sys.modules, maya=maya))
        stack.enter_context(mock.patch.dict(os.environ, PATH=str(TERCET.parent)))
        stack.enter_context(mock.patch.object(tempfile, "tempdir", str(self.temporary)))
        stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        self.exporter = importlib.import_module("tercet_export")

    def evaluate(self, command: str) -> str:
        self.commands.append(command)
        if command.startswith("FBXExport -f "):
            if not self.fbx:
                raise RuntimeError("the disk is full")
            # MEL escapes a string as JSON does.
            file = json.loads(command.removeprefix("FBXExport -f ").removesuffix(" -s"))
            Path(file).write_text(self.fbx, encoding="utf-8")
        return "MayaWindow"

    def option_var(self, **flags: str) -> object:
        if "exists" in flags:
            return flags["exists"] in self.preferences
        if "query" in flags:
            return self.preferences.get(flags["query"], 0)
        return self.preferences.update([flags["stringValue"]])

    def shown(self) -> str:
        return self.cmds.confirmDialog.call_args.kwargs["message"]

    def click(self, label: str) -> None:
        self.exporter.install_menu()
        items = {call.kwargs["label"]: call.kwargs["command"] for call in self.cmds.menuItem.call_args_list}
        items[label](False)

    def test_the_menu_item_exports_the_selection_and_shows_warnings_as_plain_text(self) -> None:
        self.click("Export to Tercet...")
        info = json.loads(subprocess.check_output([TERCET, "info", self.target, "--json"]))
        self.assertEqual((info["triangles"], info["bounds"]["max"]), (1, [1, 1, 0]))
        self.assertRegex(self.shown(), "^warning: selection.fbx: .*weave.png")
        self.assertNotIn("<", self.shown())
        self.assertIn("FBXExportBakeComplexEnd -v 48", self.commands)
        self.assertTrue(self.commands[-2].endswith(" -s"))
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_script_may_leave_out_the_extension(self) -> None:
        self.exporter.export_selection(self.folder / "boat.v2")
        self.assertTrue((self.folder / "boat.v2.tmesh").is_file())
        self.cmds.confirmDialog.assert_not_called()

    def test_a_refusal_is_shown_and_the_old_file_is_kept(self) -> None:
        self.target.write_text("old")
        self.fbx = "not a model"
        self.exporter.export_with_dialog()
        self.assertIn("selection.fbx: is not a model", self.shown())
        self.assertEqual(self.target.read_text(), "old")

    def test_the_fbx_settings_come_back_when_the_export_fails(self) -> None:
        self.fbx = ""
        self.exporter.export_with_dialog()
        self.assertIn("the disk is full", self.shown())
        self.assertEqual((self.commands[0], self.commands[-1]), ("FBXPushSettings", "FBXPopSettings"))

    def test_nothing_is_done_with_no_selection_or_after_cancel(self) -> None:
        self.cmds.fileDialog2.return_value = None
        self.exporter.export_with_dialog()
        self.cmds.confirmDialog.assert_not_called()
        self.cmds.ls.return_value = []
        self.exporter.export_with_dialog()
        self.assertEqual(self.shown(), "Nothing is selected.")
        self.assertEqual(self.commands, [])

    def test_the_program_can_be_chosen_when_it_is_not_on_the_path(self) -> None:
        os.environ["PATH"] = str(self.folder)
        self.exporter.export_with_dialog()
        self.assertIn("not on the PATH", self.shown())
        self.cmds.fileDialog2.return_value = [str(TERCET)]
        self.click("Choose the tercet Program...")
        self.exporter.export_selection(self.target)
        self.assertTrue(self.target.is_file())

    def test_mayas_libraries_are_hidden_from_the_program(self) -> None:
        os.environ.update(MAYA_LOCATION="/opt/maya", LD_LIBRARY_PATH="/opt/maya/lib:/opt/other")
        with mock.patch.object(subprocess, "run", wraps=subprocess.run) as run:
            self.exporter.export_selection(self.target)
        self.assertEqual(run.call_args.kwargs["env"]["LD_LIBRARY_PATH"], "/opt/other")

    def test_batch_mode_gets_no_menu(self) -> None:
        self.cmds.about.return_value = True
        self.exporter.install_menu()
        self.cmds.menu.assert_not_called()


if __name__ == "__main__":
    unittest.main()
