"""A new game that fetches the engine from a git URL. It compiles the whole engine, as cheaply as it can."""

import os
import shutil
import unittest
from pathlib import Path

from user import BUILD, JOBS, SOURCE, TERCET, UserTest, files_in, hiding, run

# All that a game's build may read. It needs no example, benchmark or test.
ENGINE = ["CMakeLists.txt", "LICENSE", "cmake", "include", "src", "tools"]
CHEAPLY = ["-DCMAKE_CXX_FLAGS_RELEASE=-O0", "-DTERCET_DEBUGGER=OFF",
           f"-DCMAKE_DISABLE_PRECOMPILE_HEADERS={os.environ['TERCET_NO_PCH']}"]


def make_repository(folder: Path) -> None:
    """The source need not be a git checkout, and what is not committed yet is tested too."""
    folder.mkdir()
    for name in ENGINE:
        (shutil.copytree if (SOURCE / name).is_dir() else shutil.copy)(SOURCE / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    run(*git, "init", "--initial-branch=trunk")
    run(*git, "add", "--all")
    run(*git, "commit", "--message=The engine")


class FetchedTest(UserTest):
    def test_a_new_game_builds_draws_and_ships(self) -> None:
        folder = self.scratch()
        game, away = folder / "fetched game", hiding(SOURCE, BUILD)
        make_repository(folder / "engine")
        run(TERCET, "new", game, "--git", (folder / "engine").as_uri())

        run(*away, "cmake", "-B", "build", *(["-GNinja"] if shutil.which("ninja") else []), *CHEAPLY, cwd=game)
        run(*away, "cmake", "--build", "build", "--parallel", JOBS, cwd=game)
        self.assert_shows_the_new_game(self.picture_from(*away, game / "build/fetched game"))
        self.assertIn("0 tests failed out of 1", run(*away, "ctest", "--test-dir", "build", cwd=game).stdout)

        # Installing runs the fetched engine's own command, and installs nothing of the engine.
        prefix = self.scratch()
        run(*away, "cmake", "--install", "build", "--prefix", prefix, cwd=game)
        self.assertEqual({name for name in files_in(prefix) if not name.startswith("lib/fetched-game/")},
                         {"bin/fetched-game", "share/applications/fetched-game.desktop"})
        self.assert_shows_the_new_game(self.picture_from(*hiding(SOURCE, BUILD, folder), prefix / "bin/fetched-game"))


if __name__ == "__main__":
    unittest.main()
