#!/usr/bin/env python3
"""Writes docs/api/, the reference to the public API, from the headers in include/tercet/."""

import re
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from headers import Header

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "docs" / "api"
NOTICE = "<!-- Made from include/tercet/ by scripts/api/reference.py. Edit the headers, then run that. -->"
TYPES = ("class", "struct", "enum")

# The folders of include/tercet/, in the order of the index.
MODULES = {
    "app": "the main loop, its settings, and stepping the engine by hand",
    "world": "`World` and `WorldObject`; input, sound, the HUD, particles, tweens, lights, animation and queries",
    "scene": "the scene graph, cameras and `Ref`",
    "entities": "the built-in doors, switches, triggers, characters, logic and camera rigs",
    "levels": "levels, prefabs and saved games",
    "reflect": "properties, inputs, outputs and connections",
    "assets": "meshes, models, materials and their managers",
    "effects": "effects and their parameters",
    "physics": "shapes, colliders and bodies",
    "frame": "keys, input events, the sky, graphics settings and counters",
    "spatial": "partitions",
    "core": "maths, colours, images, random numbers and errors",
}


def prose(comment):
    """A comment as Markdown that shows the same words."""
    parts = re.split(r"(`[^`]*`)", comment)
    parts[::2] = [re.sub(r"\bdocs/(\w+\.md)", r"[\1](../\1)", re.sub(r"([\\<*_~\[$])", r"\\\1", part))
                  for part in parts[::2]]
    return "".join(parts).replace("\n", "<br>")


def table(rows):
    if not rows:
        return []
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    return ["\n".join(["| Declaration | Meaning |", "|---|---|", *lines])]


def worth_listing(member):
    """Not what only the engine can call, nor what a reader would assume."""
    if member.code.endswith("= delete") or re.match(r"(explicit )?\w+\(.*\bdetail::", member.code):
        return False
    assumed = member.name.startswith("~") or member.name in ("reflect", "operator=") or member.code.endswith("override")
    return bool(member.comment or member.remark) or not assumed


def rows_of(members):
    """Declarations that share a comment, or that lie together without one, share a row."""
    runs = []
    for member in members:
        last = runs[-1] if runs and member.follows else None
        if last and (last[0].comment or not (member.remark or last[-1].remark)):
            last.append(member)
        else:
            runs.append([member])
    rows = []
    for run in runs:
        listed = [member for member in run if worth_listing(member)]
        remarks = [(f"`{member.name}`: " if len(listed) > 1 else "") + prose(member.remark)
                   for member in listed if member.remark]
        codes = [f"`{'protected: ' * member.protected}{member.code}{enumerators(member)}`" for member in listed]
        if listed:
            rows.append(["<br>".join(codes), "<br>".join(filter(None, [prose(run[0].comment), *remarks]))])
    return rows


def enumerators(declared):
    return " {" + ", ".join(value.code for value in declared.members) + "}" if declared.kind == "enum" else ""


def member_tables(members):
    paragraphs, waiting = [], []
    for member in members:
        if member.kind == "group":
            paragraphs += [*table(rows_of(waiting)), f"**{prose(member.name)}**", prose(member.comment)]
            waiting = []
        else:
            waiting.append(member)
    return paragraphs + table(rows_of(waiting))


def types_in(declarations, outer=""):
    for declared in declarations:
        if declared.kind in TYPES:
            yield outer + declared.name, declared
            yield from types_in(declared.members, f"{outer}{declared.name}::")


def anchor(heading):
    return re.sub(r"[^\w-]", "", heading.lower())


class Reference:
    def __init__(self, include):
        self.modules = {folder.name: [Header(path) for path in sorted(folder.rglob("*.h"))]
                        for folder in sorted(include.iterdir()) if folder.is_dir()}
        self.include = include
        self.types = {}  # by name: the declaration and its address
        self.others = {}  # functions, constants and aliases by name: the address
        for module, headers in self.modules.items():
            for header in headers:
                for name, declared in types_in(header.declarations):
                    self.types[name] = declared, f"{module}.md#{anchor(name)}"
                for declared in header.declarations:
                    if declared.kind in ("function", "value") and not declared.name.startswith("operator"):
                        name = declared.name + "()" * (declared.kind == "function")
                        self.others.setdefault(name, f"{module}.md#{anchor(header.path.name)}")

    def link(self, name):
        return f"[`{name}`]({self.types[name][1] if name in self.types else self.others[name]})"

    def links(self, title, names):
        known = [self.link(name) for name in dict.fromkeys(names) if name in self.types]
        return f"{title} {', '.join(known)}." if known else ""

    def ancestors(self, declared):
        for base in declared.bases:
            if base in self.types:
                yield base
                yield from self.ancestors(self.types[base][0])

    def type_section(self, name, declared):
        derived = [other for other, (candidate, _) in self.types.items() if name in candidate.bases]
        listed = " ".join(member.code for member in declared.members if worth_listing(member))
        mentioned = sorted(set(re.findall(r"\w+", listed)) - {name, "Ref", "Result"}) if declared.kind != "enum" else []
        relations = [self.links("It has all of", self.ancestors(declared)), self.links("Derived:", derived),
                     self.links("See also", mentioned)]
        plain = declared.kind == "enum" and not any(value.comment or value.remark for value in declared.members)
        return [f"### `{name}`", f"`{declared.code}{enumerators(declared) if plain else ''}`",
                prose(f"{declared.comment} {declared.remark}".strip()), " ".join(filter(None, relations)),
                *([] if plain else member_tables(declared.members))]

    def header_section(self, header):
        name = header.path.relative_to(self.include.parent).as_posix()
        loose = [declared for declared in header.declarations if declared.kind in ("function", "value")]
        paragraphs = [f"## {header.path.name}", f"[`#include <{name}>`](../../include/{name})", prose(header.comment),
                      *member_tables(loose)]
        for type_name, declared in types_in(header.declarations):
            paragraphs += self.type_section(type_name, declared)
        return paragraphs

    def module_page(self, module):
        headers = [header for header in self.modules[module] if header.declarations]
        contents = [f"- [{header.path.name}](#{anchor(header.path.name)}) "
                    + ", ".join(self.link(name) for name, _ in types_in(header.declarations)) for header in headers]
        return [f"# API: {module}", f"Part of the [reference](README.md): {MODULES[module]}.",
                "\n".join(line.rstrip() for line in contents),
                *(paragraph for header in headers for paragraph in self.header_section(header))]

    def index_page(self):
        letters = {}
        for name in sorted([*self.types, *self.others], key=lambda name: (name.lower(), name)):
            letters.setdefault(name[0].upper(), []).append(self.link(name))
        return ["# The public API",
                "Every public declaration, with its header's comment. All are in the namespace `tercet`, and "
                "`<tercet/tercet.h>`\nincludes them all. [classes.md](../classes.md) lists what levels and connections "
                "can name.",
                "What is listed here is what a game can rely on. `tercet::detail`, constructors that take its types, "
                "private members\nand the sizes of classes may change in any release, so build a game again with each.",
                "\n".join(["| Page | Covers |", "|---|---|",
                           *(f"| [{module}]({module}.md) | {covers} |" for module, covers in MODULES.items())]),
                "## Index", *(f"**{letter}** " + ",\n".join(links) for letter, links in letters.items())]

    def pages(self):
        """The text of each page, by its file's name."""
        if self.modules.keys() != MODULES.keys():
            raise SystemExit(f"{__file__}: error: MODULES must name the folders {', '.join(self.modules)}")
        pages = {"README.md": self.index_page(), **{f"{module}.md": self.module_page(module) for module in MODULES}}
        return {name: "\n\n".join(filter(None, [NOTICE, *paragraphs])) + "\n" for name, paragraphs in pages.items()}


def main():
    pages = Reference(ROOT / "include" / "tercet").pages()
    FOLDER.mkdir(exist_ok=True)
    for path in FOLDER.glob("*.md"):
        if path.name not in pages and path.read_text(encoding="utf-8").startswith(NOTICE):
            path.unlink()
    for name, text in pages.items():
        (FOLDER / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
