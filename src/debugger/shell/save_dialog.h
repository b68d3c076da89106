#pragma once

#include <filesystem>
#include <string>

#include "debugger/context.h"

namespace tercet::detail {

// Asks where to save the world as a level. It never replaces another file without saying so first.
class SaveDialog {
 public:
  // `levelFile` is the level being played, or empty.
  explicit SaveDialog(const std::string& levelFile) : levelFile_(levelFile) {}

  void open() { opens_ = true; }

  // To the file that the whole world was last saved in. If there is none, it opens.
  void saveAgain(DebugContext& context);

  // Call it in every frame.
  void draw(DebugContext& context);

 private:
  void drawFields(DebugContext& context);
  std::filesystem::path folderFor(const World& world) const;
  std::filesystem::path fileIn(const World& world) const;
  std::string suggestion(const World& world) const;
  bool save(DebugContext& context, const std::filesystem::path& file, Ref<Spatial> top);

  std::string levelFile_, name_, error_;
  std::filesystem::path saved_;
  bool opens_ = false, selectionOnly_ = false;
};

}  // namespace tercet::detail
