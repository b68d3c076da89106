"""Reads the declarations and comments of a public header. It knows the C++ that clang-format leaves in them, no more."""

import re
from dataclasses import dataclass, field

NOT_CODE = re.compile(r'''"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|//[^\n]*|/\*.*?\*/''', re.DOTALL)
TYPE = re.compile(r"(class|struct|enum class|enum) (?:\[\[\w+\]\] )?([\w:]+(?:<[^{]*?>)?)(?: final)?(?: ?: (.*))?$")
FOR_TOOLS = re.compile(r"clang-format|NOLINT")


@dataclass
class Declaration:
    kind: str  # class, struct, enum, function, value, or group for a `// ---- Title`
    name: str
    code: str  # on one line, with no body
    comment: str = ""  # above it
    remark: str = ""  # at the end of its line
    follows: bool = False  # no blank line or comment parts it from the one before
    protected: bool = False
    bases: list = field(default_factory=list)
    members: list = field(default_factory=list)


def without_template(code):
    """Drops a leading `template <...>`, and a constraint in brackets after it."""
    for opening, pattern in (("<>", r"template ?<"), ("()", r"requires ?\(")):
        if re.match(pattern, code):
            depth = 0
            for at, letter in enumerate(code):
                depth += (letter == opening[0]) - (letter == opening[1])
                if depth == 0 and letter == opening[1]:
                    code = code[at + 1:].strip()
                    break
    return code


def function_name(code):
    """None for anything but a function."""
    code = without_template(code)
    if operator := re.search(r"\boperator(\(\)|[^(]+)(?=\()", code):
        return operator[0]
    while (plainer := re.sub(r"<[^<>]*>", "", code)) != code:
        code = plainer
    called = re.match(r"[^=({]*?(~?\w+)\(", code)
    return called[1] if called else None


def joined(lines):
    """The text of some `//` lines. They flow together, except for those that are indented."""
    text = "".join("\n" + line[2:].strip() + "\n" if line.startswith("//  ") else line[2:] or "\n" for line in lines)
    return re.sub(r" *\n\s*", "\n", text).strip()


def value_name(code):
    code = re.sub(r"\{.*?\}|<.*>", "", without_template(code))
    return re.search(r"(\w+)(\[\w*\])? *(=|,|$)", code)[1]


class Header:
    def __init__(self, path):
        self.path = path
        self.text = path.read_text(encoding="utf-8")
        self.bare = NOT_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), self.text)
        top = re.match(r"(//.*\n)*", self.text)[0]
        self.comment = joined(top.splitlines())
        self.declarations = list(self.read(len(top), len(self.text), "public"))

    def code(self, start, end):
        code = NOT_CODE.sub(lambda match: match[0] if match[0][0] in "\"'" else match[0][2:-2] * (match[0][1] == "*"),
                            self.text[start:end])
        return " ".join(code.split()).replace("( ", "(")

    def after_brackets(self, at):
        depth = 0
        for end in range(at, len(self.bare)):
            depth += (self.bare[end] in "({[") - (self.bare[end] in ")}]")
            if depth == 0:
                return end + 1
        raise SystemExit(f"{self.path}:{self.text.count(chr(10), 0, at) + 1}: error: this bracket is never closed")

    def extent(self, start, limit, closer):
        """Where a declaration's head ends, where its body begins if it has one, and where it ends."""
        at, head = start, None
        while at < limit and self.bare[at] != closer:
            letter = self.bare[at]
            if letter == ":" and head is None and re.search(r"\)( noexcept)?\s+$", self.bare[start:at]):
                head = at if function_name(self.code(start, at)) else None  # a constructor's initialisers
            if letter == "{" and self.bare[at - 1].isspace():
                code = self.code(start, head or at)
                if code.startswith("namespace") or TYPE.match(without_template(code)) or function_name(code):
                    end = self.after_brackets(at)
                    return head or at, at, end + self.bare.startswith(";", end)
            at = self.after_brackets(at) if letter in "({[" else at + 1
        return at, None, min(at + 1, limit) if at < limit else start + len(self.bare[start:limit].rstrip())

    def read(self, at, limit, access, closer=";"):
        comment, follows = [], False
        while at < limit:
            line = self.text[at:limit].split("\n", 1)[0]
            words = line.strip()
            if not words or words.startswith(("//", "#")) or words in ("public:", "protected:", "private:"):
                at += len(line) + 1
                if words.startswith("// ----"):
                    title, _, rest = words.lstrip("/- ").partition(". ")
                    group = Declaration("group", title, "", rest)
                    while more := re.match(r" *// (.*)\n(?=( *//.*\n)*\n)", self.text[at:limit]):
                        group.comment, at = f"{group.comment} {more[1]}".strip(), at + more.end()
                    comment = []
                    yield from [group] if access != "private" else []
                elif words.startswith("//"):
                    comment += [] if FOR_TOOLS.search(words) else [words]
                else:
                    comment, access = [], words[:-1] if words.endswith(":") else access
                follows = False
                continue

            start = at + len(line) - len(line.lstrip())
            head, body, end = self.extent(start, limit, closer)
            rest = re.match(r" *(?://(.*))?(\n|$)", self.text[end:limit])
            at = end + (rest.end() if rest else 0)
            code = self.code(start, head)
            if code.startswith("namespace"):
                yield from self.read(body + 1, end - 1, access) if "detail" not in code else []
            elif access != "private" and (declared := self.declaration(code, body)):
                declared.comment, declared.follows = joined(comment), follows
                declared.protected = access == "protected"
                declared.remark = rest[1].strip() if rest and rest[1] and not FOR_TOOLS.search(rest[1]) else ""
                yield declared
            comment, follows = [], True

    def declaration(self, code, body):
        if declared := TYPE.match(without_template(code)):
            kind, name = declared[1].split()[0], declared[2]
            if body is None or name.startswith("std::"):
                return None
            inside = body + 1, self.after_brackets(body) - 1
            if kind == "enum":
                return Declaration(kind, name, code, members=list(self.read(*inside, "public", ",")))
            return Declaration(kind, name, code, bases=re.findall(r"(?:^|, )(?:public )?([\w:]+)", declared[3] or ""),
                               members=list(self.read(*inside, "private" if kind == "class" else "public")))
        if re.match(r"friend (class|struct)|static_assert", without_template(code)):
            return None
        name = function_name(code)
        return Declaration("function" if name else "value", name or value_name(code), code)
