#pragma once

#include <tercet/reflect/class.h>
#include <tercet/scene/node.h>

namespace tercet {

// Calls changeLevel() when it is told to, such as by a trigger at the exit.
class LevelChanger : public Node {
 public:
  Output<std::string> onFailed;  // with the error; the old level goes on

  std::string level;  // the file

  // The names of the objects to carry over, with commas between them. One may end in *, or be "!activator".
  std::string keep;

  // If the new level has an object of this name, the kept activator is put where that is.
  std::string arrival;

  void change() { changeTo(level); }
  void changeTo(const std::string& file);

  static void reflect(Class<LevelChanger>& c);
};

}  // namespace tercet
