#include "platform/user_folder.h"

#include <algorithm>
#include <cstdlib>

#include "core/files.h"
#include "core/text.h"

namespace tercet::detail {
namespace {

// Empty unless it is set to an absolute path.
std::filesystem::path folderInVariable(const char* name) {
  const char* value = std::getenv(name);
  const std::filesystem::path folder = fromUtf8(value ? value : "");
  return folder.is_absolute() ? folder : std::filesystem::path();
}

std::filesystem::path folderOfAllGames() {
#ifdef _WIN32
  return folderInVariable("APPDATA");
#else
  const std::filesystem::path data = folderInVariable("XDG_DATA_HOME"), home = folderInVariable("HOME");
  return !data.empty() || home.empty() ? data : home / ".local/share";
#endif
}

}  // namespace

// SDL_GetPrefPath() would make the folder, even for a game that never saves.
std::filesystem::path userFolderOf(std::string_view game) {
  if (const char* chosen = std::getenv("TERCET_USER_FOLDER"); chosen && *chosen != '\0') {
    std::error_code ignored;
    return std::filesystem::absolute(fromUtf8(chosen), ignored);
  }
  std::string name(trimmed(game));
  const auto isUnsafe = [](char c) {
    return static_cast<unsigned char>(c) < ' ' || std::string_view(R"(<>:"/\|?*.)").find(c) != std::string_view::npos;
  };
  std::ranges::replace_if(name, isUnsafe, '_');
  return folderOfAllGames() / fromUtf8(name.empty() ? "Tercet" : name);
}

}  // namespace tercet::detail
