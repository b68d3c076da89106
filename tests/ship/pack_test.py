"""`tercet pack`, on small programs. A real game is packed by installed_test.py."""

import os
import shutil
import unittest
from pathlib import Path

from user import RED_MTL, TERCET, WALL_OBJ, UserTest, attempt, files_in, libraries_of, run, write

LEVEL = """{"version": 1, "objects": [
  {"mesh": "models\\\\WALL.obj"}, {"prefab": "models/wall.obj"}, {"mesh": {"file": "models/wall.obj", "mesh": 0}}]}"""


class PackTest(UserTest):
    def setUp(self) -> None:
        self.folder = self.scratch() / "Zoë's $HOME; game"
        self.assets, self.out = self.folder / "assets", self.folder / "out"
        write(self.assets / "level.json", LEVEL)
        shutil.copy(shutil.which("true"), self.folder / "game")

    def pack(self, output="out", *flags, program="game", env=None):
        return attempt(TERCET, "pack", program, output, *flags, cwd=self.folder, env=env)

    def add_wall(self) -> None:
        write(self.assets / "models/wall.obj", WALL_OBJ)
        write(self.assets / "models/red.mtl", RED_MTL)

    def assert_refused_cleanly(self, words: str, *arguments, **options) -> None:
        before = set(self.folder.rglob("*"))
        self.assert_refused(self.pack(*arguments, **options), words)
        self.assertEqual(set(self.folder.rglob("*")), before)

    def test_models_are_converted_and_keep_their_names_in_levels(self) -> None:
        self.add_wall()
        kept = {"a.fx", "a.ogg", "a.png", "a.ttf", "a.wav", "scores.bin"}
        for name in kept | {"wall.blend", "a.fx~", ".git/config"}:
            write(self.assets / name, name)
        (self.assets / "shared").symlink_to(write(self.folder / "elsewhere/b.png", "b").parent)

        self.assertIn("Left out wall.blend", self.pack().stdout)
        self.assertEqual(files_in(self.out / "assets"), kept | {"level.json", "models/wall.tmesh", "shared/b.png"})
        self.assertEqual([(self.out / "assets" / name).read_text() for name in kept], list(kept))
        self.assertFalse(any(file.is_symlink() for file in self.out.rglob("*")))
        run(TERCET, "check", self.out / "assets/level.json")
        self.assert_refused(attempt(TERCET, "check", self.out / "assets/models/wall.obj"), "no such file")

    def test_an_old_conversion_gives_way_to_its_model(self) -> None:
        self.add_wall()
        write(self.assets / "models/Wall.tmesh", "stale")
        self.assertIn("Wall.tmesh: is left out", self.pack().stderr)
        self.assertEqual(files_in(self.out / "assets/models"), {"wall.tmesh"})

    def test_packing_again_drops_what_is_gone_and_a_failure_keeps_the_old_folder(self) -> None:
        old = write(self.assets / "old.png", "")
        self.assertEqual(self.pack().returncode, 0)
        old.rename(self.assets / "new.png")
        listing = self.out / ".tercet-pack"
        write(listing, "\ufeff" + listing.read_text().replace("\n", "\r\n"))
        self.assertEqual(self.pack("out/").returncode, 0)
        self.assertEqual(files_in(self.out / "assets"), {"level.json", "new.png"})

        write(self.assets / "broken.glb", "glTF")
        self.assert_refused_cleanly("broken.glb")

    def test_a_list_of_version_1_is_understood(self) -> None:
        write(self.out / ".tercet-pack", "tercet pack 1\nlib/old.so\n")
        old = write(self.out / "lib/old.so", "")
        self.assertEqual(self.pack().returncode, 0)
        self.assertFalse(old.exists())

    def test_it_never_deletes_what_it_did_not_write(self) -> None:
        write(self.folder / "letters/mine.txt", "mine")
        self.assert_refused_cleanly("did not make it", "letters")
        self.assert_refused_cleanly("is a file", "letters/mine.txt")
        self.assert_refused_cleanly("holds what is to be packed", ".")
        self.assert_refused_cleanly("holds the output", "assets/out")
        self.assertEqual(self.pack().returncode, 0)
        self.assert_refused_cleanly("holds what is to be packed", program="out/game")
        write(self.out / "assets/notes.txt", "mine")
        self.assert_refused_cleanly('holds "assets/notes.txt"')

    def test_bad_input_is_named(self) -> None:
        self.assert_refused_cleanly("build the game first", program="absent")
        self.assert_refused_cleanly("is a folder", program="assets")
        self.assert_refused_cleanly("not a compiled program", program="assets/level.json")
        self.assert_refused_cleanly("absent: is not a folder", "out", "--assets", "absent")
        for name in ("lib", "../game"):
            self.assert_refused_cleanly("cannot be the name", "out", "--name", name)
        self.assert_refused_cleanly("Debian package", env={"PATH": str(self.assets)})
        for target, words in [("nowhere", "a link to nothing"), (".", "a link to a folder that holds it")]:
            (self.assets / "link").symlink_to(target)
            self.assert_refused(self.pack(), words)
            (self.assets / "link").unlink()
        self.add_wall()
        write(self.assets / "models/Wall.OBJ", WALL_OBJ)
        self.assert_refused_cleanly("would both become")

    def build_with_two_libraries(self) -> Path:
        """The program needs one library, by its path; and that needs the other, from a folder of their own."""
        own = self.scratch()

        def build(output: Path, code: str, *flags) -> None:
            run(os.environ["CXX"], "-fPIC", write(own / "code.cpp", code), "-o", output, *flags)

        build(own / "libinner.so", "int inner() { return 40; }", "-shared", "-Wl,-soname,libinner.so")
        build(own / "libouter.so", "int inner(); int outer() { return inner() + 2; }", "-shared",
              own / "libinner.so", f"-Wl,-rpath,{own}")
        build(self.folder / "game", "int outer(); int main() { return outer(); }", own / "libouter.so")
        return own

    def test_the_libraries_of_libraries_are_found_in_the_folder(self) -> None:
        own = self.build_with_two_libraries()
        self.assertIn("no licence notice was found for libouter.so, libinner.so", self.pack().stderr)
        (own / "libinner.so").unlink()
        self.assert_refused_cleanly("libouter.so: needs the library libinner.so")
        (own / "libouter.so").unlink()

        moved = self.out.rename(self.scratch() / "moved here")
        self.assertEqual(files_in(moved / "lib"), {"libinner.so", "libouter.so"})
        self.assertEqual(libraries_of(moved / "game")["libinner.so"], moved / "lib/libinner.so")
        self.assertEqual(attempt(moved / "game").returncode, 42)

    def test_a_windows_program_takes_the_dlls_beside_it(self) -> None:
        write(self.folder / "game.exe", "MZ..")
        write(self.folder / "SDL2.DLL", "MZ..")
        self.assertEqual(self.pack(program="game.exe").returncode, 0)
        self.assertEqual({file.name for file in self.out.glob("[!.]*")}, {"game.exe", "SDL2.DLL", "assets", "licenses"})


if __name__ == "__main__":
    unittest.main()
