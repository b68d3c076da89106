"""Follows docs/tutorial.md as a reader would, from the files that `tercet new` writes.

  tutorial.py FOLDER            FOLDER/step_N for each step that changes a file; prints the names of those folders
  tutorial.py --last FOLDER     only the finished files, over a game that `tercet new` has made

Where a block goes is read from the sentence before it, which must be one of those in EDITS.
"""

import argparse
import re
import shutil
from pathlib import Path

from pages import ROOT, Page
from samples import located, write_if_changed

FILE = r"`(?P<file>[\w./]+)`"
LINE = r"the line that begins `(?P<line>[^`]+)`"
EDITS = {"all": rf"Replace all of {FILE} with this:$",
         "above": rf"In {FILE}, add this above {LINE}:$",
         "instead": rf"In {FILE}, replace {LINE} with this:$",
         "end": rf"In {FILE}, add this at the end of `(?P<function>\w+)\(\)`:$"}


def index_of(block, lines, beginning):
    found = [at for at, (_, line) in enumerate(lines) if line.lstrip().startswith(beginning)]
    if len(found) != 1:
        raise SystemExit(f"{block.place}: error: {len(found)} lines begin with {beginning}")
    return found[0]


def apply(block, files):
    sentence = " ".join(block.lead.split())
    for how, pattern in EDITS.items():
        if edit := re.search(pattern, sentence):
            break
    else:
        raise SystemExit(f"{block.place}: error: the sentence before this block must say where it goes; see {__file__}")
    lines = files.setdefault(edit["file"], [])
    if how == "all":
        start, end = 0, len(lines)
    elif how == "end":
        opening = index_of(block, lines, f"void {edit['function']}(")
        start = end = next(at for at in range(opening, len(lines)) if lines[at][1] == "}")
    else:
        start = index_of(block, lines, edit["line"])
        end = start + (how == "instead")
    lines[start:end] = enumerate(block.text.splitlines(), block.line)


def steps(page):
    """By each step's number, the files so far. Each is a list of its lines, with their numbers in the page."""
    files, made, step = {}, {}, 0
    for block in page.blocks:
        step = [step, *map(int, re.findall(r"^## (\d+)\.", block.lead, re.MULTILINE))][-1]
        if block.language not in ("sh", "text"):
            apply(block, files)
            made[step] = {name: list(lines) for name, lines in files.items()}
    return made


def write_project(page, files, folder, traceable):
    """With `traceable`, the compiler's errors point at the page."""
    for name, lines in files.items():
        marked = traceable and name.endswith(".cpp")
        write_if_changed(folder / name,
                         "".join(located(page.path, number, line) if marked else line + "\n" for number, line in lines))
    commands = "".join(block.text for block in page.blocks if block.language == "sh")
    for sources in re.findall(r"^cp (.*) \S+/assets$", commands, re.MULTILINE):
        for source in sources.split():
            shutil.copy(ROOT / source, folder / "assets")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--last", action="store_true")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()

    page = Page(ROOT / "docs" / "tutorial.md")
    made = steps(page)
    if arguments.last:
        write_project(page, made[max(made)], arguments.folder, traceable=False)
        return
    for step, files in made.items():
        write_project(page, files, arguments.folder / f"step_{step}", traceable=True)
    print(";".join(f"step_{step}" for step in made), end="")


if __name__ == "__main__":
    main()
