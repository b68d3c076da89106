"""From `cmake --install` to a shipped game, with the install moved and the checkout hidden."""

import json
import os
import re
import shlex
import shutil
import unittest
from pathlib import Path

from user import (BUILD, JOBS, RED_MTL, SOURCE, WALL_OBJ, UserTest, attempt, files_in, hiding, libraries_of, replace_in,
                  run, write)

NAME = "Zoë's 2nd game"
WALLS = '{"mesh": "wall.obj", "position": [-3, 0, 4]}, {"prefab": "wall.obj", "position": [3, 0, 4]},'
DEBIAN = all(shutil.which(tool) for tool in ("dpkg-deb", "dpkg-shlibdeps", "file"))


def red_in(pixels: list) -> int:
    return sum(r > 60 and r > 3 * g and r > 3 * b for r, g, b in pixels)


def dependencies_of(package: Path) -> set:
    return {entry.split()[0] for entry in re.split("[,|]", run("dpkg-deb", "--field", package, "Depends").stdout)}


class InstalledTest(UserTest):
    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = cls.scratch()
        run("cmake", "--install", BUILD, "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "möved prefix")
        cls.tercet = cls.prefix / "bin/tercet"
        cls.away = hiding(SOURCE, BUILD)

        cls.game = cls.folder / NAME
        cls.program = cls.game / "build" / NAME
        assert run(*cls.away, cls.tercet, "new", NAME, cwd=cls.folder).stderr == ""
        cls.in_game("cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        cls.build_log = cls.in_game("cmake", "--build", "build", "--parallel", JOBS, "--verbose")

        # After the build, which must not be needed again.
        write(cls.game / "assets/wall.obj", WALL_OBJ)
        write(cls.game / "assets/red.mtl", RED_MTL)
        replace_in(cls.game / "assets/level.json", '"objects": [', '"objects": [' + WALLS)

    @classmethod
    def in_game(cls, *command) -> str:
        return run(*cls.away, *command, cwd=cls.game).stdout

    def assert_names_no_checkout(self, folder: Path) -> None:
        for name in files_in(folder):
            data = (folder / name).read_bytes()
            if "Deb" in os.environ["TERCET_CONFIG"] and data.startswith((b"\x7fELF", b"!<arch>")):
                continue  # debugging information names its sources
            for path in (SOURCE, BUILD, self.folder / "first"):
                # A checkout at /src or /tercet is spelled within other paths too.
                whole = re.compile(rb"(?<![\w.}>])" + re.escape(bytes(path)) + rb"(?![\w.-])")
                self.assertFalse(bytes(path) in data and whole.search(data), f"{name} names {path}")

    def assert_shows_the_walls_too(self, *game) -> None:
        pixels = self.picture_from(*game)
        self.assert_shows_the_new_game(pixels)
        self.assertGreater(red_in(pixels[x] for x in range(len(pixels)) if x % 320 < 160), 300, "the mesh")
        self.assertGreater(red_in(pixels[x] for x in range(len(pixels)) if x % 320 >= 160), 300, "the prefab")

    def test_the_install_is_whole_and_names_no_checkout(self) -> None:
        self.assertEqual(files_in(self.prefix / "include"), files_in(SOURCE / "include"))
        self.assertEqual(files_in(self.prefix / "share/doc/tercet/docs"), files_in(SOURCE / "docs"))
        self.assertIn("blender/tercet_export.py", files_in(self.prefix / "share/tercet/exporters"))
        self.assert_names_no_checkout(self.prefix)

    def test_a_new_game_draws_and_passes_its_test(self) -> None:
        self.assert_shows_the_walls_too(*self.away, self.program)
        self.assertIn("0 tests failed out of 1", self.in_game("ctest", "--test-dir", "build"))

    def test_a_game_is_compiled_with_the_headers_and_the_standard_alone(self) -> None:
        for entry in json.loads((self.game / "build/compile_commands.json").read_text("utf-8")):
            words = shlex.split(entry["command"])
            self.assertEqual(words[1 : words.index("-o")],
                             ["-isystem", str(self.prefix / "include"), "-O3", "-DNDEBUG", "-std=gnu++20"])

    def test_the_packed_folder_runs_from_another_path_with_either_library(self) -> None:
        for library, importers in [("Tercet::Runtime", False), ("Tercet::Tercet", True)]:
            with self.subTest(library):
                project = self.game / "CMakeLists.txt"
                write(project, re.sub(r"Tercet::\w+", library, project.read_text("utf-8")))
                self.in_game("cmake", "--build", "build", "--target", "game")
                self.assertEqual(run(*self.away, self.tercet, "pack", self.program, "dist", cwd=self.game).stderr, "")
                packed = (self.game / "dist").rename(self.scratch() / "a player's gämes")

                self.assertEqual(files_in(packed / "assets"), {"level.json", "wall.tmesh"})
                self.assertEqual(bool(list(packed.glob("lib/libtinyobj*"))), importers)
                self.assert_carries_its_libraries(packed)
                self.assert_names_no_checkout(packed)
                self.assert_shows_the_walls_too(*hiding(SOURCE, BUILD, self.folder), packed / NAME)

    def assert_carries_its_libraries(self, packed: Path) -> None:
        carried = files_in(packed / "lib")
        loaded = libraries_of(packed / NAME)
        self.assertEqual({name for name, place in loaded.items() if place.parent == packed / "lib"}, carried)
        stems = {re.match("lib[A-Za-z]+", name)[0] for name in carried}
        self.assertLessEqual({"libSDL", "libBulletDynamics", "libLinearMath", "libtbb"}, stems)
        self.assertEqual(stems & {"libc", "libm", "libstdc", "libX", "libxcb", "libGL", "libEGL", "libdrm"}, set())
        notices = {f"{name}.txt" for name in carried} | {"tercet.txt", "glslang-dev.txt", "common-licenses/Apache-2.0"}
        self.assertLessEqual(notices, files_in(packed / "licenses"))

    def test_a_missing_library_is_named_and_does_not_end_an_optional_search(self) -> None:
        project = self.scratch()
        write(project / "CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(a CXX)\nfind_package(Tercet)\n"
                                          'message("found: ${Tercet_FOUND}, leaked: ${ZLIB_FOUND}.")')
        result = run("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON",
                     cwd=project)
        self.assertIn("TBB::tbb", result.stderr)
        self.assertIn("found: 0, leaked: .", result.stderr)

    def test_a_real_folder_is_not_replaced_by_the_link_to_the_assets(self) -> None:
        mine = write(self.scratch() / "assets/mine.txt", "mine")
        script = next(self.prefix.rglob("TercetLinkAssets.cmake"))
        self.assert_refused(attempt("cmake", f"-DFOLDER={self.game}", f"-DLINK={mine.parent}", "-P", script), "way")
        self.assertTrue(mine.exists())

    @unittest.skipUnless(DEBIAN, "needs dpkg-dev and file")
    def test_the_games_package_runs_once_unpacked(self) -> None:
        self.in_game("cmake", "--build", "build", "--target", "package")
        (package,) = self.game.glob("build/zo-s-2nd-game_0.1.0_*.deb")
        self.assertLessEqual({"libc6", "libsdl2-2.0-0", "libgl1"}, dependencies_of(package))
        self.assertEqual([name for name in dependencies_of(package) if re.search("-dev$|tercet", name)], [])
        root = self.scratch()
        run("dpkg-deb", "--extract", package, root)
        self.assertIn("Exec=zo-s-2nd-game\n", next(root.glob("usr/share/applications/*")).read_text("utf-8"))
        self.assert_shows_the_walls_too(*hiding(SOURCE, BUILD, self.folder), root / "usr/bin/zo-s-2nd-game")

    @unittest.skipUnless(DEBIAN, "needs dpkg-dev and file")
    def test_the_engines_package_depends_on_all_that_a_game_links(self) -> None:
        output = self.scratch()
        run("cpack", "-B", output, "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=zstd", cwd=BUILD)
        (package,) = output.glob("tercet_*.deb")
        listed = {line.split(" ./usr/")[-1] for line in run("dpkg-deb", "--contents", package).stdout.splitlines()}
        self.assertLessEqual(files_in(self.prefix), listed)

        linked = set(re.findall(r" (/usr/lib/\S+\.(?:a|so[\w.]*))", self.build_log))
        owners = {line.split(":")[0] for line in run("dpkg-query", "--search", *linked).stdout.splitlines()}
        self.assertIn("libbullet-dev", owners)
        self.assertLessEqual(owners - {"libc6-dev"}, dependencies_of(package))


if __name__ == "__main__":
    unittest.main()
