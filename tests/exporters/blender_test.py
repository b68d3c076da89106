"""Installs the add-on in a real Blender, and reads what it exports with the tercet program, which TERCET names."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ADDON = HERE.parents[1] / "exporters" / "blender" / "tercet_export.py"
TERCET = Path(os.environ["TERCET"]).absolute()
BLENDER = shutil.which("blender")
SKIPPED = 77


class BlenderTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.selection = cls.folder / "Zo\u00eb's lift; $HOME.tmesh"
        own_settings = {f"BLENDER_USER_{kind}": str(cls.folder / kind) for kind in ("CONFIG", "SCRIPTS", "DATAFILES")}
        for folder in own_settings.values():
            Path(folder).mkdir()

        flags = ["--background", "--factory-startup", "--python-exit-code", "1", "--python", HERE / "in_blender.py"]
        result = subprocess.run(
            [BLENDER, *flags, "--", ADDON, TERCET, cls.folder],
            # Debian's Blender takes its library from the first Python on the PATH, which may be another's.
            env=os.environ | own_settings | {"PATH": os.defpath},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        if result.returncode != 0:
            raise AssertionError(result.stdout)
        cls.printed = result.stdout
        cls.outcome = json.loads((cls.folder / "outcome.json").read_text(encoding="utf-8"))

    def info(self, file: Path) -> dict:
        return json.loads(subprocess.check_output([TERCET, "info", file, "--json"]))

    def test_the_selection_arrives_with_its_modifiers_light_clip_and_properties(self) -> None:
        self.assertEqual(self.outcome["errors"]["selection"], "")
        info = self.info(self.selection)
        self.assertEqual((info["triangles"], len(info["lights"])), (24, 1))
        self.assertEqual(info["bounds"], {"min": [-1, -1, -1], "max": [3, 1, 1]})
        self.assertEqual([(clip["name"], clip["duration"]) for clip in info["animations"]], [("Rise", 2)])
        self.assertIn(b'"switch"', self.selection.read_bytes())
        self.assertEqual(self.outcome["collections"], ["Collection"])

    def test_an_object_whose_parent_is_not_selected_keeps_its_place(self) -> None:
        self.assertEqual(self.outcome["errors"]["child"], "")
        self.assertEqual(self.info(self.folder / "child.tmesh")["bounds"]["min"], [9, -1, -1])

    def test_the_whole_scene_keeps_its_shape_keys_and_says_what_that_costs(self) -> None:
        self.assertEqual(self.outcome["errors"]["scene"], "")
        info = self.info(self.folder / "scene.tmesh")
        self.assertEqual((info["triangles"], info["animations"]), (14, []))
        self.assertIn(b"Bulge", (self.folder / "scene.tmesh").read_bytes())
        self.assertIn('Warning: the modifiers of "Cube" are left out', self.printed)

    def test_each_failure_is_explained(self) -> None:
        errors = self.outcome["errors"]
        self.assertIn("not on the PATH", errors["no program"])
        self.assertIn("Nothing is selected", errors["no selection"])
        self.assertIn("a file", errors["unwritable"])
        self.assertFalse((self.folder / "never.tmesh").exists())

    def test_it_is_installed_and_is_in_the_export_menu_until_it_is_disabled(self) -> None:
        self.assertTrue((self.folder / "SCRIPTS" / "addons" / ADDON.name).is_file())
        self.assertEqual(self.outcome["menu"], [True, False])


if __name__ == "__main__":
    if not BLENDER:
        print("BlenderTest is skipped: blender is not on the PATH")
        sys.exit(SKIPPED)
    unittest.main()
