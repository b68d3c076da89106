"""The manual's pages, read as far as the tests need: fenced blocks, the text round them, headings and links."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"( *)(`{3,}|~{3,})\s*(\S*)")
GIVEN = re.compile(r"<!--\s*given:((?:(?!-->).)*)-->", re.DOTALL)


@dataclass
class Block:
    page: Path
    line: int  # of its first line of code
    language: str
    text: str
    lead: str  # the prose between the block before and this one

    @property
    def place(self):
        return f"{self.page}:{self.line}"

    @property
    def given(self):
        """The line and the code of each `<!-- given: ... -->` comment that leads up to it."""
        return [(self.line - 1 - self.lead.count("\n", match.start(1)), match[1].strip(" "))
                for match in GIVEN.finditer(self.lead)]


class Page:
    def __init__(self, path):
        self.path = Path(path)
        self.blocks = []
        self.prose = []  # line numbers and lines
        lines = enumerate(self.path.read_text(encoding="utf-8-sig").splitlines(), 1)
        lead = ""
        for number, line in lines:
            fence = FENCE.match(line)
            if not fence:
                self.prose.append((number, line))
                lead += line + "\n"
                continue
            text = ""
            for _, inner in lines:
                if inner.strip() == fence[2]:
                    break
                text += inner.removeprefix(fence[1]) + "\n"
            else:
                raise SystemExit(f"{self.path}:{number}: error: this block is never closed")
            self.blocks.append(Block(self.path, number + 1, fence[3], text, lead))
            lead = ""

    def anchors(self):
        """The names that GitHub gives to its headings."""
        found = set()
        for _, line in self.prose:
            if heading := re.match(r"#+ +(.*)", line):
                words = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", heading[1]).strip().lower()
                name = first = re.sub(r"[^\w\- ]", "", words).replace(" ", "-")
                repeats = 0
                while name in found:
                    repeats += 1
                    name = f"{first}-{repeats}"
                found.add(name)
        return found

    def links(self):
        """The line and the target of each link or picture that is in the repository."""
        for number, line in self.prose:
            for target in re.findall(r"\]\(([^)\s]+)[^)]*\)", re.sub(r"`[^`]*`", "code", line)):
                if not re.match(r"[a-z]+:", target):
                    yield number, target


def manual_pages():
    return [Page(path) for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]]


def sample_pages():
    """The tutorial's blocks are parts of its own files, which tutorial.py puts together."""
    return [page for page in manual_pages() if page.path.name != "tutorial.md"]
