#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/files.h"
#include "core/text.h"
#include "ship/pack_parts.h"
#include "ship/tool_output.h"

namespace tercet::tool {
namespace {

namespace fs = std::filesystem;
using detail::toUtf8;

// Beginnings of the names of what must be the player's own: the C library, the graphics driver with all that it shares
// with the game, and the clients of the display, the sound server and the device manager.
constexpr std::string_view kSystemLibraries[] = {
    "ld-linux",      "libc.so",      "libm.so",      "libmvec.so",    "libdl.so",       "libpthread.so",
    "librt.so",      "libresolv.so", "libutil.so",   "libanl.so",     "libstdc++.so",   "libgcc_s.so",
    "libz.so",       "libexpat.so",  "libGL.so",     "libGLX",        "libGLES",        "libGLdispatch",
    "libOpenGL.so",  "libEGL",       "libglapi.so",  "libvulkan.so",  "libdrm",         "libgbm.so",
    "libX11",        "libXau.so",    "libXdmcp.so",  "libXext.so",    "libXi.so",       "libXss.so",
    "libXcursor.so", "libXfixes.so", "libXrandr.so", "libXrender.so", "libXinerama.so", "libXxf86vm.so",
    "libxcb",        "libxkbcommon", "libwayland-",  "libasound.so",  "libpulse",       "libpipewire-",
    "libjack.so",    "libdbus-1.so", "libudev.so"};

bool isSystemLibrary(std::string_view name) {
  return std::ranges::any_of(kSystemLibraries, [&](std::string_view start) { return name.starts_with(start); });
}

// Each library that the loader would load, by the name that it is asked for with. One that it cannot find is absent.
Result<std::map<std::string, fs::path>> librariesLoadedBy(const fs::path& program) {
  const Result<std::vector<std::string>> lines = linesFrom({"ldd", toUtf8(program)});
  if (!lines) return lines.error();
  std::map<std::string, fs::path> found;
  for (const std::string& line : lines.value()) {
    // "NAME => PATH (ADDRESS)", or "PATH (ADDRESS)" for one that is asked for by its path.
    const std::size_t address = line.rfind(" (0x"), arrow = line.find(" => ");
    if (address == std::string::npos) continue;
    const std::size_t start = arrow < address ? arrow + 4 : 0;
    found[line.substr(0, std::min(arrow, address))] = detail::fromUtf8(line.substr(start, address - start));
  }
  return found;
}

class LibraryPacker {
 public:
  LibraryPacker(std::map<std::string, fs::path> loaded, const StagedFolder& staged)
      : loaded_(std::move(loaded)), staged_(staged) {}

  // Every copy gets a RUNPATH of its own, since a program's does not reach the libraries of its libraries.
  Result<void> adopt(const fs::path& copy, const std::string& runPath) {
    const Result<std::vector<std::string>> needs = linesFrom({"patchelf", "--print-needed", toUtf8(copy)});
    if (!needs) return needs.error();
    for (const std::string& need : needs.value()) {
      if (Result<void> met = meet(need, copy); !met) return met;
    }
    return runTool({"patchelf", "--set-rpath", runPath, toUtf8(copy)});
  }

  std::vector<fs::path> copied;
  std::set<std::string> expected;  // of the system

 private:
  Result<void> meet(const std::string& need, const fs::path& user) {
    const std::string name = toUtf8(detail::fromUtf8(need).filename());
    if (isSystemLibrary(name)) {
      expected.insert(name);
      return {};
    }
    const auto source = loaded_.find(need);
    if (source == loaded_.end()) {
      return Error{toUtf8(user.filename()), fmt::format("needs the library {}, which is not found", need)};
    }
    if (name != need) {
      if (Result<void> renamed = runTool({"patchelf", "--replace-needed", need, name, toUtf8(user)}); !renamed)
        return renamed;
    }
    const fs::path place = "lib" / detail::fromUtf8(name);
    if (fs::exists(staged_.path() / place)) return {};
    staged_.copy(source->second, place);
    copied.push_back(source->second);
    return adopt(staged_.path() / place, "$ORIGIN");
  }

  std::map<std::string, fs::path> loaded_;
  const StagedFolder& staged_;
};

}  // namespace

Result<std::vector<fs::path>> packLibraries(const fs::path& program, const fs::path& copy, const StagedFolder& staged) {
  Result<std::map<std::string, fs::path>> loaded = librariesLoadedBy(realPath(program));
  if (!loaded) return loaded.error();
  LibraryPacker packer(std::move(loaded).value(), staged);
  if (const Result<void> done = packer.adopt(staged.path() / copy, "$ORIGIN/lib"); !done) return done.error();

  std::string expected;
  for (const std::string& name : packer.expected) expected.append(" ").append(name);
  fmt::print("Libraries: {} copied. The player's system brings the graphics driver and:{}\n", packer.copied.size(),
             detail::printable(expected));
  return std::move(packer.copied);
}

}  // namespace tercet::tool
