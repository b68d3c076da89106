"""The reference to the public API in docs/api/, and the reading of headers that it rests on."""

import re
import sys
import tempfile
import unittest
from pathlib import Path

from pages import ROOT

sys.path.append(str(ROOT / "scripts" / "api"))
from reference import FOLDER, Reference

INCLUDE = ROOT / "include" / "tercet"

HEADER = """\
// About the file.
#pragma once

namespace tercet {

class Elsewhere;

namespace detail {
struct Secret {};
}  // namespace detail

enum class Pace : int {
  Slow = 1,  // a walk; no more
  Fast
};

// Holds a Ref<T>:
//   one
//   two
template <class T = void>
class Box : public Base {
  int hiddenFirst_ = 0;

 public:
  Box(int size) : size_{size}, label_("}") {}
  Box(const Box&) = delete;

  // ---- Filling. In litres,
  // always.

  // Both wait.
  void fill(Options options = {},
            std::function<void(int)> done = {}) const { hiddenCall(); }
  Box operator|(Box other);

  std::function<void()> onFull{};  // once
  Vec3 size{1, 2, 3};

 protected:
  virtual void spill(float /*litres*/) {}

 private:
  // A hidden comment.
  int hiddenLast_ = 0;
};

}  // namespace tercet
"""

SECTION = """\
## box.h
[`#include <tercet/core/box.h>`](../../include/tercet/core/box.h)
About the file.
### `Pace`
`enum class Pace : int`
| Declaration | Meaning |
|---|---|
| `Slow = 1` | a walk; no more |
| `Fast` |  |
### `Box`
`template <class T = void> class Box : public Base`
Holds a Ref\\<T>:<br>one<br>two
| Declaration | Meaning |
|---|---|
| `Box(int size)` |  |
**Filling**
In litres, always.
| Declaration | Meaning |
|---|---|
| `void fill(Options options = {}, std::function<void(int)> done = {}) const`<br>`Box operator\\|(Box other)` | Both wait. |
| `std::function<void()> onFull{}` | once |
| `Vec3 size{1, 2, 3}` |  |
| `protected: virtual void spill(float litres)` |  |"""


class ApiReference(unittest.TestCase):
    maxDiff = None

    def test_is_up_to_date(self):
        made = Reference(INCLUDE).pages()
        kept = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.md")}
        stale = sorted(name for name in made.keys() | kept.keys() if made.get(name) != kept.get(name))
        self.assertEqual(stale, [], "run scripts/api/reference.py")

    def test_shows_what_is_public_and_nothing_else(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "tercet", "core", "box.h")
            path.parent.mkdir(parents=True)
            path.write_text(HEADER, encoding="utf-8")
            reference = Reference(path.parents[1])
        self.assertEqual("\n".join(filter(None, reference.header_section(reference.modules["core"][0]))), SECTION)

    def test_one_header_includes_all_the_others(self):
        reached, waiting = set(), [INCLUDE / "tercet.h"]
        while waiting:
            if (path := waiting.pop()) not in reached:
                reached.add(path)
                names = re.findall(r"^#include <tercet/(.*)>", path.read_text(encoding="utf-8"), re.MULTILINE)
                waiting += [INCLUDE / name for name in names]
        self.assertEqual(set(INCLUDE.rglob("*.h")) - reached, set())


if __name__ == "__main__":
    unittest.main()
