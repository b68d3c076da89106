#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/files.h"
#include "core/text.h"
#include "levels/json.h"
#include "platform/window.h"
#include "ship/embedded_files.h"
#include "ship/game_names.h"
#include "ship/ship.h"
#include "ship/staged_folder.h"

namespace tercet::tool {
namespace {

namespace fs = std::filesystem;
using detail::fromUtf8;
using detail::toUtf8;

using Blanks = std::map<std::string_view, std::string>;

// Each @NAME@ is filled once, so that a user's text is never searched for more.
std::string filledIn(std::string_view text, const Blanks& blanks) {
  std::string filled;
  while (!text.empty()) {
    const auto blank = std::ranges::find_if(blanks, [&](const auto& entry) { return text.starts_with(entry.first); });
    filled += blank == blanks.end() ? text.substr(0, 1) : std::string_view(blank->second);
    text.remove_prefix(blank == blanks.end() ? 1 : blank->first.size());
  }
  return filled;
}

bool isOneLineOfText(std::string_view text) {
  return detail::isUtf8(text) && std::ranges::none_of(text, [](unsigned char c) { return c < ' ' || c == 0x7f; });
}

// The package that was installed with this command. Empty if it runs from a build folder.
fs::path ownPackage() {
  const fs::path folder = realPath(detail::programFolder() / packageFromCommand());
  return !packageFromCommand().empty() && fs::exists(folder / "TercetConfig.cmake") ? folder : fs::path();
}

// Git is run from the game's build folder, where a relative path would mean something else.
std::string repositoryOf(const std::string& url) {
  std::error_code ignored;
  return !url.empty() && fs::exists(fromUtf8(url), ignored) ? toUtf8(realPath(fromUtf8(url))) : url;
}

std::string builtProgram(const GameNames& names) { return shellWord("build/" + names.program); }

Blanks blanksFor(const NewOptions& options, const std::string& title, const GameNames& names) {
  const std::u8string package = ownPackage().generic_u8string();
  const std::string_view version = TERCET_VERSION;
  return {{"@TITLE@", title},
          {"\"@TITLE@\"", cppString(title)},
          {"@PROJECT@", names.project},
          {"@OUTPUT@", cmakeString(names.program)},
          {"@PROGRAM@", builtProgram(names)},
          {"@VERSION@", std::string(version.substr(0, version.rfind('.')))},
          {"@HINTS@", package.empty() ? "" : " HINTS " + cmakeString(std::string(package.begin(), package.end()))},
          {"@GIT_URL@", cmakeString(repositoryOf(options.gitUrl))},
          {"@GIT_TAG@", cmakeString(options.gitTag)}};
}

Result<void> checkRequest(const NewOptions& options, const fs::path& folder) {
  if (fs::exists(folder) && !fs::is_directory(folder)) return Error{options.folder, "is a file, not a folder"};
  if (fs::exists(folder) && !fs::is_empty(folder)) {
    return Error{options.folder, "is not empty; name a new or an empty folder"};
  }
  if (!isOneLineOfText(toUtf8(folder.filename()))) {
    return Error{options.folder, "cannot name a game: it is not UTF-8, or has a control character"};
  }
  for (const std::string& text : {options.gitUrl, options.gitTag}) {
    if (!isOneLineOfText(text) || text.starts_with('-')) return Error{text, "is not a git URL, tag, branch or commit"};
  }
  return {};
}

void sayWhatIsNext(const NewOptions& options, const fs::path& folder, const GameNames& names) {
  const std::u8string path = folder.relative_path().generic_u8string();
  if (const std::size_t sign = path.find_first_of(u8";\"\\#$<>|:[]"); sign != std::u8string::npos) {
    warn(fmt::format("CMake may fail in a path with {} in it; if it does, rename the folder", char(path[sign])));
  }
  if (options.gitUrl.empty() && ownPackage().empty()) {
    warn(
        "this tercet command is not an installed one. The game needs an installed engine: run ./dev install in "
        "Tercet's folder, or give CMake -DTERCET_GIT_URL=...");
  }
  fmt::print("Made a game. To play it:\n\n  cd {}\n  cmake -B build\n  cmake --build build\n  {}\n",
             detail::printable(shellWord(options.folder)), builtProgram(names));
}

}  // namespace

Result<void> newGame(const NewOptions& options) try {
  const fs::path folder = realPath(fromUtf8(options.folder));
  if (Result<void> sound = checkRequest(options, folder); !sound) return sound;

  const std::string title = toUtf8(folder.filename());
  const GameNames names(title);
  const Blanks blanks = blanksFor(options, title, names);
  StagedFolder staged(folder);
  for (const EmbeddedFile& file : gameTemplate()) staged.write(file.name, filledIn(file.text, blanks));
  staged.commit();
  sayWhatIsNext(options, folder, names);
  return {};
} catch (const fs::filesystem_error& failure) {
  return errorOf(failure);
}

}  // namespace tercet::tool
