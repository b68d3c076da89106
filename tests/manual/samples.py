"""Turns the manual's C++ blocks into sources whose errors point at the pages.

  samples.py --write FOLDER     for the build; prints the names of the whole programs
  samples.py --try PAGE...      compiles those pages' blocks now, with no build

A block that has main() is a whole program, and stands alone. Any other is a fragment, which is compiled against
<tercet/tercet.h>: its classes and functions at namespace scope, where the page's later blocks see them, and its
statements in a function that has `World& world`. What else it assumes goes before it, in `<!-- given: CODE -->`.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from pages import ROOT, Page, sample_pages

NOT_CODE = re.compile(r'''R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|//[^\n]*|/\*.*?\*/''', re.DOTALL)
DECLARATION = re.compile(r"(class|struct|enum|template|namespace|using|constexpr)\b")
FUNCTION = re.compile(r"(?!(if|else|for|while|do|switch|try)\b)[\w:<>,*& ]+[ *&][\w:]+\(.*\)[\w\s]*\{.*\}$", re.DOTALL)


def located(page, line, text):
    return f"#line {line} {json.dumps(page.resolve().as_posix(), ensure_ascii=False)}\n{text.rstrip()}\n"


def pieces(text):
    """Cuts code where a line ends a statement or a declaration. Gives each piece's first line, text and bare code."""
    bare = NOT_CODE.sub(lambda match: "\n" * match[0].count("\n"), text).split("\n")
    lines = text.split("\n")
    start = depth = 0
    for end, line in enumerate(bare, 1):
        depth += sum(map(line.count, "({[")) - sum(map(line.count, ")}]"))
        if end == len(bare) or (depth == 0 and (line.rstrip().endswith((";", "}")) or line.lstrip().startswith("#"))):
            yield start, "\n".join(lines[start:end]), "\n".join(bare[start:end]).strip()
            start = end


def is_program(block):
    return block.language == "cpp" and re.search(r"^int main\(", block.text, re.MULTILINE)


def fragments_source(pages):
    includes, body = "", ""
    for number, page in enumerate(pages):
        blocks = [block for block in page.blocks if block.language == "cpp" and not is_program(block)]
        for block in blocks:
            declarations, statements = "", ""
            for line, text in [*block.given, (block.line, block.text)]:
                for offset, piece, code in pieces(text):
                    piece = located(page.path, line + offset, piece)
                    if code.startswith("#include"):
                        includes += piece
                    elif DECLARATION.match(code) or FUNCTION.match(code):
                        declarations += piece
                    else:
                        statements += piece
            # Each block's namespace is inside the last one's, so that it may use a class or declare it afresh.
            body += f"namespace page{number}_line{block.line} {{\n{declarations}"
            body += f"void sample(World& world) {{{{\n{statements}}}}}\n"
        body += "}" * len(blocks) + "\n"
    return f"#include <tercet/tercet.h>\n{includes}using namespace tercet;\n{body}int main() {{}}\n"


def program_sources(pages):
    return {f"{page.path.stem.lower()}_{number}": located(page.path, block.line, block.text)
            for page in pages for number, block in enumerate(filter(is_program, page.blocks), 1)}


def write_if_changed(path, text):
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def compiles(source):
    command = [os.environ.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", "-I", ROOT / "include", "-x", "c++", "-"]
    return subprocess.run(command, input=source, encoding="utf-8", check=False).returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("--write", type=Path, metavar="FOLDER")
    mode.add_argument("--try", dest="pages", type=Page, nargs="+", metavar="PAGE")
    arguments = parser.parse_args()

    pages = arguments.pages or sample_pages()
    fragments, programs = fragments_source(pages), program_sources(pages)
    if arguments.pages:
        return 0 if all([compiles(source) for source in [fragments, *programs.values()]]) else 1
    for name, source in {"fragments": fragments, **programs}.items():
        write_if_changed(arguments.write / f"{name}.cpp", source)
    print(";".join(programs), end="")
    return 0


if __name__ == "__main__":
    sys.exit(main())
