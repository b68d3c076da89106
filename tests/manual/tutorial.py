"""Follows docs/tutorial.md as a reader would, and writes the files as they stand after each step.

  tutorial.py FOLDER            FOLDER/step_N for each step that changes a file; prints their names
  tutorial.py --last FOLDER     only the finished files, such as over a game that `tercet new` has made

What to do with a block is read from the sentence before it, which must be one of those in EDITS.
"""

import argparse
import re
from pathlib import Path

from pages import ROOT, Page
from samples import located, write_if_changed

FILE = r"`(?P<file>[\w./]+)`"
EDITS = [rf"(?P<how>Replace all of) {FILE} with this:$",
         rf"In {FILE}, add this (?P<how>above|below) the line that begins `(?P<line>[^`]+)`:$",
         rf"In {FILE}, add this (?P<how>at the end of) `setUp\(\)`:$"]


def span_for(block, edit, lines):
    """The lines that the block takes the place of."""
    if edit["how"] == "Replace all of":
        return slice(None)
    if edit["how"] == "at the end of":
        start = index_of(block, lines, "void setUp(")
        at = next(at for at in range(start, len(lines)) if lines[at][1] == "}")
    else:
        at = index_of(block, lines, edit["line"]) + (edit["how"] == "below")
    return slice(at, at)


def index_of(block, lines, beginning):
    found = [at for at, (_, line) in enumerate(lines) if line.lstrip().startswith(beginning)]
    if len(found) != 1:
        raise SystemExit(f"{block.place}: error: {len(found)} lines begin with {beginning}")
    return found[0]


def steps(page):
    """By each step's number, the files so far. Each is a list of its lines, with their numbers in the page."""
    files, made, step = {}, {}, 0
    for block in page.blocks:
        step = [step, *map(int, re.findall(r"^## (\d+)\.", block.lead, re.MULTILINE))][-1]
        if block.language in ("sh", "text"):
            continue
        sentence = " ".join(block.lead.split())
        edit = next(filter(None, (re.search(pattern, sentence) for pattern in EDITS)), None)
        if not edit:
            raise SystemExit(f"{block.place}: error: the sentence before this block must say where it goes; see {__file__}")
        lines = files.setdefault(edit["file"], [])
        lines[span_for(block, edit, lines)] = enumerate(block.text.splitlines(), block.line)
        made[step] = {name: list(lines) for name, lines in files.items()}
    return made


def traceable(page, lines):
    return "".join(located(page.path, number, line) for number, line in lines)


def plain(lines):
    return "".join(line + "\n" for _, line in lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--last", action="store_true")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()

    page = Page(ROOT / "docs" / "tutorial.md")
    made = steps(page)
    if arguments.last:
        for name, lines in made[max(made)].items():
            write_if_changed(arguments.folder / name, plain(lines))
        return
    for step, files in made.items():
        for name, lines in files.items():
            text = traceable(page, lines) if name.endswith(".cpp") else plain(lines)
            write_if_changed(arguments.folder / f"step_{step}" / name, text)
    print(";".join(f"step_{step}" for step in made), end="")


if __name__ == "__main__":
    main()
