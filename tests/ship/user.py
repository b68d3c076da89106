"""What the tests of shipping share: running commands as a user would, and looking at what a game drew."""

import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["TERCET_BUILD"]).resolve()
TERCET = Path(os.environ["TERCET"]).resolve()
JOBS = str(os.cpu_count())

RED_MTL = "newmtl red\nKd 1 0 0\n"
WALL_OBJ = "mtllib red.mtl\nusemtl red\nv -1 0 0\nv 1 0 0\nv 1 2 0\nv -1 2 0\nf 1 2 3 4\n"


def attempt(*command, cwd=None, env=None) -> subprocess.CompletedProcess:
    return subprocess.run(command, cwd=cwd, env=os.environ | (env or {}), capture_output=True, check=False,
                          encoding="utf-8", errors="replace")


def run(*command, cwd=None, env=None) -> subprocess.CompletedProcess:
    result = attempt(*command, cwd=cwd, env=env)
    if result.returncode != 0:
        raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout[-6000:]}\n{result.stderr[-6000:]}")
    return result


def hiding(*folders: Path) -> list:
    """Words to put before a command so that it sees these folders empty; none where the system does not allow that."""
    script = 'while [ "$1" != -- ]; do mount -t tmpfs none "$1" || exit; shift; done; shift; exec "$@"'
    innermost_first = sorted(folders, reverse=True)
    words = ["env", "unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", *innermost_first, "--"]
    if attempt(*words, "test", "-d", tempfile.gettempdir()).returncode == 0:
        return words
    print("There are no mount namespaces here, so nothing is hidden")
    return []


def write(file: Path, text: str) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
    return file


def replace_in(file: Path, old: str, new: str) -> None:
    text = file.read_text("utf-8")
    assert old in text, f"{file} has no {old}"
    write(file, text.replace(old, new))


def files_in(folder: Path) -> set:
    return {str(file.relative_to(folder)) for file in folder.rglob("*") if not file.is_dir()}


def libraries_of(program: Path) -> dict:
    """Where the loader finds each library, or None."""
    pairs = (line.strip().split(" => ") for line in run("ldd", program).stdout.splitlines() if " => " in line)
    return {name: Path(place.rsplit(" (", 1)[0]).resolve() if "(0x" in place else None for name, place in pairs}


def read_png(file: Path) -> list:
    """The (red, green, blue) of each pixel of an RGBA picture."""
    data = file.read_bytes()
    width, height, depth, kind = struct.unpack(">IIBB", data[16:26])
    assert (depth, kind) == (8, 6)
    raw = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4 :])
    stride, pixels = 4 * width + 1, []
    above = bytes(stride + 3)
    for y in range(height):
        method, row = raw[y * stride], bytearray(4) + raw[y * stride + 1 : (y + 1) * stride]
        for i in range(4, len(row)):
            left, up, corner = row[i - 4], above[i], above[i - 4]
            nearest = min((left, up, corner), key=lambda value: abs(left + up - corner - value))
            row[i] = (row[i] + (0, left, up, (left + up) // 2, nearest)[method]) % 256
        pixels += zip(row[4::4], row[5::4], row[6::4])
        above = row
    return pixels


class UserTest(unittest.TestCase):
    @classmethod
    def scratch(cls) -> Path:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        return Path(folder.name).resolve()

    def assert_refused(self, result: subprocess.CompletedProcess, words: str, status: int = 1) -> None:
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(words, result.stderr)

    def picture_from(self, *game) -> list:
        """It runs in an empty folder, and must have nothing to warn of."""
        folder = self.scratch()
        result = run(*game, "--headless", "--ticks", "20", "--size", "320x180", "--screenshot", "shot.png", cwd=folder)
        self.assertNotIn("warning:", result.stderr)
        return read_png(folder / "shot.png")

    def assert_shows_the_new_game(self, pixels: list) -> None:
        self.assertGreater(sum(g > r + 15 and g > b + 30 for r, g, b in pixels), 15000, "grass")
        self.assertIn(sum(b > 120 and b > 2.5 * r for r, g, b in pixels), range(60, 600), "the hero")
        self.assertIn(sum(r > 170 and g > 130 and b < 0.6 * g for r, g, b in pixels), range(60, 1200), "coins")
        corner = [pixels[320 * y + x] for y in range(20) for x in range(70)]
        self.assertIn(sum(min(pixel) > 235 for pixel in corner), range(5, 400), "the score, in the built-in font")
