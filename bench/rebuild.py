#!/usr/bin/env python3
"""Times rebuilding the tutorial's game.cpp beside a file that includes only <Ogre.h>. It needs libogre-1.12-dev.

The engine in BUILD is installed into a temporary folder, and the game is made there as the tutorial makes it.
The exit status is 1 if either ratio is above 2.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIMIT = 2

OGRE_PROJECT = """\
cmake_minimum_required(VERSION 3.25)
project(ogre CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OGRE REQUIRED IMPORTED_TARGET OGRE)
add_executable(ogre ogre.cpp)
target_link_libraries(ogre PRIVATE PkgConfig::OGRE)
"""


def run(*command):
    done = subprocess.run(command, env={**os.environ, "CXX": "g++", "CCACHE_DISABLE": "1"}, capture_output=True, text=True,
                          check=False)
    if done.returncode:
        sys.exit(f"error: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def make_projects(build, folder):
    prefix, game, ogre = folder / "prefix", folder / "gems", folder / "ogre"
    run("cmake", "--install", build, "--prefix", prefix)
    run(prefix / "bin" / "tercet", "new", game)
    run(sys.executable, "-B", ROOT / "tests" / "manual" / "tutorial.py", "--last", game)
    ogre.mkdir()
    (ogre / "CMakeLists.txt").write_text(OGRE_PROJECT)
    (ogre / "ogre.cpp").write_text("#include <Ogre.h>\nint main() {}\n")
    for project in game, ogre:
        run("cmake", "-S", project, "-B", project / "build", "-DCMAKE_BUILD_TYPE=Release")
        run("cmake", "--build", project / "build")
    return prefix, game / "game.cpp", ogre / "ogre.cpp"


def rebuild(source):
    source.touch()
    run("cmake", "--build", source.parent / "build")


def compile_alone(source, *flags):
    run("g++", "-O3", "-DNDEBUG", *flags, "-c", source, "-o", source.with_suffix(".o"))


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path, nargs="?", default=ROOT / "build", metavar="BUILD")
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of so many")
    arguments = parser.parse_args()

    ogre_flags = run("pkg-config", "--cflags", "OGRE").split()
    with tempfile.TemporaryDirectory() as folder:
        prefix, game, ogre = make_projects(arguments.build, Path(folder))
        cases = {
            "`cmake --build`, with linking": (lambda: rebuild(game), lambda: rebuild(ogre)),
            "`g++ -O3 -c`, with no precompiled header": (lambda: compile_alone(game, "-std=c++20", f"-I{prefix}/include"),
                                                         lambda: compile_alone(ogre, *ogre_flags)),
        }
        print("| Rebuild | The tutorial's `game.cpp` | Only `<Ogre.h>` | Ratio |\n|---|---:|---:|---:|")
        ratios = []
        for name, pair in cases.items():
            times = [[seconds(work) for work in pair] for _ in range(arguments.runs)]
            ours, theirs = map(statistics.median, zip(*times))
            ratios.append(ours / theirs)
            print(f"| {name} | {ours:.2f} s | {theirs:.2f} s | {ratios[-1]:.2f} |", flush=True)
    return int(max(ratios) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
