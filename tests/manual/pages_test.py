"""What the pages say that is not C++: their links, levels and effects. TERCET names the tercet program."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote

from pages import ROOT, Page, manual_pages, sample_pages

LANGUAGES = ("cpp", "json", "jsonc", "hlsl", "sh", "cmake", "python", "text")
BLOCKS = [block for page in sample_pages() for block in page.blocks]


def mistakes_in(name, text):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(text, encoding="utf-8")
        done = subprocess.run([os.environ["TERCET"], "check", name], cwd=folder, capture_output=True, encoding="utf-8",
                              check=False)
    return done.stderr.splitlines() or ([f"exit status {done.returncode}"] if done.returncode else [])


def parsed(block):
    """A block of keys and values is taken as the inside of an object."""
    text = block.text
    if block.language == "jsonc":
        text = re.sub(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', lambda match: match[1] or "", text, flags=re.DOTALL)
    text = text.strip().removesuffix(",")
    return json.loads("{" + text + "}" if text.startswith('"') else text)


class Pages(unittest.TestCase):
    maxDiff = None

    def test_links_lead_to_files_and_headings(self):
        pages = {page.path: page for page in manual_pages() + [Page(path) for path in ROOT.glob("docs/api/*.md")]}
        anchors = {path: page.anchors() for path, page in pages.items()}
        broken, reached = [], set()
        for page in pages.values():
            for line, target in page.links():
                name, _, anchor = unquote(target).partition("#")
                path = (page.path.parent / name).resolve() if name else page.path
                reached |= {path} if page.path.name == "README.md" else set()
                if not path.exists() or (anchor and anchor not in anchors.get(path, ())):
                    broken.append(f"{page.path}:{line}: {target}")
        self.assertEqual(broken, [])
        self.assertEqual(pages.keys() - reached - {ROOT / "README.md"}, set(), "no README lists these")

    def test_every_block_names_a_known_language(self):
        blocks = [block for page in manual_pages() for block in page.blocks]
        self.assertEqual([block.place for block in blocks if block.language not in LANGUAGES], [], LANGUAGES)

    def test_json_parses_and_levels_load(self):
        levels = 0
        for block in (block for block in BLOCKS if block.language in ("json", "jsonc")):
            with self.subTest(block.place):
                value = parsed(block)
                keys = value.keys() if isinstance(value, dict) else set()
                excused = ["no such file"]  # a sample may name a model or an effect that the reader is to bring
                if "objects" not in keys and keys & {"class", "mesh"}:
                    value = {"objects": [value]}
                    excused += ["no object is named"]
                elif "objects" not in keys:
                    continue
                mistakes = mistakes_in("sample.json", json.dumps({"version": 1, **value}))
                if any(excused[0] in mistake for mistake in mistakes):
                    excused += ["has no mesh", "has no parameter"]
                self.assertEqual([mistake for mistake in mistakes if not re.search("|".join(excused), mistake)], [])
                levels += 1
        self.assertGreater(levels, 0)

    def test_effects_compile(self):
        effects = [block for block in BLOCKS if block.language == "hlsl"]
        self.assertTrue(effects)
        for block in effects:
            with self.subTest(block.place):
                whole = re.search(r"\b(pixelMain|technique\d*)\b", block.text)
                rest = "float4 vertexMain() : SV_Position { return 0; }\nfloat4 pixelMain() : SV_Target { return 0; }\n"
                self.assertEqual(mistakes_in("sample.fx", block.text + ("" if whole else rest)), [])


if __name__ == "__main__":
    unittest.main()
