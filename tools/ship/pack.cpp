#include <fmt/core.h>

#include <fstream>
#include <set>

#include "core/files.h"
#include "core/text.h"
#include "ship/pack_parts.h"
#include "ship/ship.h"
#include "ship/tool_output.h"

namespace tercet::tool {
namespace {

namespace fs = std::filesystem;
using detail::fromUtf8;
using detail::toUtf8;

// It lists what was packed, so that packing again deletes nothing else.
constexpr std::string_view kPackList = ".tercet-pack", kPackListHeading = "tercet pack 1";

enum class ProgramFormat : std::uint8_t { Elf, Windows };

Result<ProgramFormat> formatOfProgram(const fs::path& program) {
  if (!fs::exists(program)) return Error{toUtf8(program), "no such file; build the game first"};
  if (fs::is_directory(program)) return Error{toUtf8(program), "is a folder; name the built program"};
  std::string start(4, '\0');
  if (fs::is_regular_file(program)) std::ifstream(program, std::ios::binary).read(start.data(), std::ssize(start));
  if (start == "\177ELF") return ProgramFormat::Elf;
  if (start.starts_with("MZ")) return ProgramFormat::Windows;
  return Error{toUtf8(program), "is not a compiled program"};
}

// As the list spells them.
std::set<std::string> packedFilesIn(const fs::path& folder) {
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink() && entry.is_directory()) continue;
    const std::u8string name = entry.path().lexically_relative(folder).generic_u8string();
    names.emplace(detail::trimmed(detail::printable(std::string(name.begin(), name.end()))));
  }
  names.erase(std::string(kPackList));
  return names;
}

Result<void> checkReplaceable(const fs::path& output) {
  if (!fs::exists(output)) return {};
  if (!fs::is_directory(output)) return Error{toUtf8(output), "is a file, not a folder"};
  if (fs::is_empty(output)) return {};

  const Result<std::vector<std::byte>> bytes = detail::readFile(output / kPackList);
  const Result<std::string> text = bytes ? detail::decodeText(bytes.value(), "") : bytes.error();
  const std::vector<std::string> lines = linesOf(text ? text.value() : "");
  if (lines.empty() || lines.front() != kPackListHeading) {
    return Error{toUtf8(output), "is not empty, and tercet pack did not make it; name another folder"};
  }
  const std::set<std::string> listed(lines.begin() + 1, lines.end());
  for (const std::string& name : packedFilesIn(output)) {
    if (listed.contains(name)) continue;
    return Error{toUtf8(output), fmt::format(R"(holds "{}", which was not packed and would be lost; move it, or name )"
                                             "another folder",
                                             name)};
  }
  return {};
}

Result<void> checkPlaces(const fs::path& program, const fs::path& assets, const fs::path& output) {
  for (const fs::path& input : {program, assets}) {
    if (isWithin(input, output)) return Error{toUtf8(output), "holds what is to be packed; name another folder"};
  }
  return checkReplaceable(output);
}

Result<fs::path> packedNameOf(const PackOptions& options) {
  const fs::path name = options.name.empty() ? fromUtf8(options.program).filename() : fromUtf8(options.name);
  const std::set<fs::path> taken{"assets", "lib", "licenses", kPackList, ".", ".."};
  if (name == name.filename() && !taken.contains(name)) return name;
  return Error{toUtf8(name), "cannot be the name of a packed program; give another with --name"};
}

// Windows looks beside the program, which is where vcpkg has put them.
std::vector<fs::path> packDlls(const fs::path& program, const StagedFolder& staged) {
  std::vector<fs::path> copied;
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(realPath(program).parent_path()), {})) {
    if (!detail::hasExtension(file, {".dll"})) continue;
    staged.copy(file, file.filename());
    copied.push_back(file);
  }
  return copied;
}

Result<void> packProgram(const PackOptions& options, ProgramFormat format, const fs::path& name,
                         const StagedFolder& staged) {
  const fs::path program = fromUtf8(options.program);
  staged.copy(program, name);
  if (options.strip && format == ProgramFormat::Elf) {
    if (Result<void> stripped = runTool({"strip", toUtf8(staged.path() / name)}); !stripped) return stripped;
  }
  Result<std::vector<fs::path>> libraries = std::vector<fs::path>();
  if (format == ProgramFormat::Windows) {
    libraries = packDlls(program, staged);
  } else if (!options.systemLibraries) {
    libraries = packLibraries(program, name, staged);
  }
  if (!libraries) return libraries.error();
  packNotices(libraries.value(), staged);
  return {};
}

void writePackList(const StagedFolder& staged) {
  std::string list = fmt::format("{}\n", kPackListHeading);
  for (const std::string& name : packedFilesIn(staged.path())) list.append(name).push_back('\n');
  staged.write(kPackList, list);
}

}  // namespace

Result<void> pack(const PackOptions& options) try {
  const fs::path program = fromUtf8(options.program), output = realPath(fromUtf8(options.output));
  const Result<ProgramFormat> format = formatOfProgram(program);
  if (!format) return format.error();
  const Result<fs::path> name = packedNameOf(options);
  if (!name) return name.error();
  const fs::path assets =
      options.assets.empty() ? realPath(program).parent_path() / "assets" : fromUtf8(options.assets);
  const bool hasAssets = !options.assets.empty() || fs::exists(fs::symlink_status(assets));
  if (hasAssets && !fs::is_directory(assets)) return Error{toUtf8(assets), "is not a folder"};
  if (Result<void> safe = checkPlaces(program, assets, output); !safe) return safe;

  StagedFolder staged(output);
  if (!hasAssets) warn("there is no folder \"assets\" beside the program, so none are packed; --assets names another");
  if (Result<void> done = hasAssets ? packAssets(assets, staged) : Result<void>(); !done) return done;
  if (Result<void> done = packProgram(options, format.value(), name.value(), staged); !done) return done;
  writePackList(staged);
  staged.commit();
  fmt::print("Packed {}\n", detail::printable(toUtf8(fromUtf8(options.output) / name.value())));
  return {};
} catch (const fs::filesystem_error& failure) {
  return errorOf(failure);
}

}  // namespace tercet::tool
