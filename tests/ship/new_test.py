"""What `tercet new` writes and refuses. The games are built by installed_test.py and fetched_test.py."""

import os
import unittest

from user import BUILD, SOURCE, TERCET, UserTest, attempt, files_in, run, write

FILES = {".gitignore", "CMakeLists.txt", "README.md", "assets/level.json", "game.cpp", "game.h", "game_test.cpp",
         "main.cpp"}


class NewTest(UserTest):
    def setUp(self) -> None:
        self.folder = self.scratch()

    def new(self, *arguments):
        return attempt(TERCET, "new", *arguments, cwd=self.folder)

    def text(self, name: str) -> str:
        return (self.folder / name).read_text("utf-8")

    def test_it_writes_a_whole_game_with_no_blank_and_no_path_of_the_checkout(self) -> None:
        result = self.new("games/pong/")
        self.assertEqual(files_in(self.folder), {f"games/pong/{name}" for name in FILES})
        self.assertIn("build/pong\n", result.stdout)
        self.assertIn("./dev install", result.stderr)
        for name in files_in(self.folder):
            for unwanted in ("@", str(SOURCE), str(BUILD)):
                self.assertNotIn(unwanted, self.text(name), name)

    def test_an_empty_working_folder_is_filled_and_not_replaced(self) -> None:
        inode = self.folder.stat().st_ino
        self.assertEqual(self.new(".").returncode, 0)
        self.assertEqual((files_in(self.folder), self.folder.stat().st_ino), (FILES, inode))
        self.assertEqual(list(self.folder.glob(".tercet*")), [])

    def test_the_program_is_named_after_the_folder(self) -> None:
        for folder, project, output in [
            ("Zoë's 2nd game", "zo_s_2nd_game", '"Zoë\'s 2nd game"'),
            ("戦車", "game", '"戦車"'),
            ("test", "test", '"test_game"'),
            ("assets", "assets", '"assets_game"'),
            ("a;b ${HOME}", "a_b_home", '"a_b _HOME"'),
        ]:
            with self.subTest(folder):
                self.assertEqual(self.new(folder).returncode, 0)
                self.assertIn(f"project({project} ", self.text(f"{folder}/CMakeLists.txt"))
                self.assertIn(f"OUTPUT_NAME {output})", self.text(f"{folder}/CMakeLists.txt"))

    def test_a_name_stays_text(self) -> None:
        name = r'say "@PROJECT@" {} \n'
        self.assertIn("CMake may fail", self.new(name).stderr)
        self.assertIn(r'.title = "say \"@PROJECT@\" {} \\n"}', self.text(f"{name}/main.cpp"))

    def test_a_git_url_and_tag_go_in_the_cmake_file(self) -> None:
        (self.folder / "engine").mkdir()
        self.assertEqual(run(TERCET, "new", "a", "--git", "engine", "--tag", "v$1", cwd=self.folder).stderr, "")
        self.assertIn(f'set(TERCET_GIT_URL "{self.folder}/engine" ', self.text("a/CMakeLists.txt"))
        self.assertIn(r'set(TERCET_GIT_TAG "v\$1" ', self.text("a/CMakeLists.txt"))

    def test_what_is_refused_changes_nothing(self) -> None:
        write(self.folder / "full/.hidden", "mine")
        self.assert_refused(self.new("full"), "full: is not empty")
        self.assert_refused(self.new("full/.hidden"), "is a file")
        self.assert_refused(self.new("full/.hidden/game"), "Not a directory")
        self.assert_refused(self.new("two\nlines"), "cannot name a game")
        self.assert_refused(self.new(os.fsdecode(b"caf\xe9")), "cannot name a game")
        self.assert_refused(self.new("a", "--git=--quiet"), "is not a git URL")
        self.assert_refused(self.new("a", "--tag", "v1"), "--git", 2)
        self.assert_refused(self.new(), "DIR", 2)
        self.assertEqual([entry.name for entry in self.folder.iterdir()], ["full"])
        self.assertEqual((files_in(self.folder), self.text("full/.hidden")), ({"full/.hidden"}, "mine"))


if __name__ == "__main__":
    unittest.main()
