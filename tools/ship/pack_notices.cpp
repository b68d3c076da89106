#include <fmt/core.h>

#include <map>

#include "core/files.h"
#include "core/text.h"
#include "platform/process/child_process.h"
#include "ship/embedded_files.h"
#include "ship/pack_parts.h"
#include "ship/tool_output.h"

namespace tercet::tool {
namespace {

namespace fs = std::filesystem;
using detail::toUtf8;

// The Debian package of each of these files that has one, by its real path.
std::map<fs::path, std::string> packagesHolding(const std::vector<fs::path>& files) {
  std::vector<std::string> command{"dpkg-query", "--search", "--"};
  for (const fs::path& file : files) {
    const std::string path = toUtf8(realPath(file));
    command.push_back(path);
    if (path.starts_with("/usr/lib/")) command.push_back(path.substr(4));  // dpkg knows some under /lib, a link to it
  }

  std::map<fs::path, std::string> packages;
  if (files.empty()) return packages;
  const Result<detail::ChildOutcome> outcome = detail::runChild(command);  // it fails if any has none
  for (const std::string& line : linesOf(outcome ? outcome.value().output : "")) {
    // "PACKAGE:ARCHITECTURE: PATH"
    const std::size_t path = line.find(": /");
    if (path == std::string::npos || line.find(' ') < path) continue;  // a complaint, or a diversion
    packages[realPath(detail::fromUtf8(line.substr(path + 2)))] = line.substr(0, line.find(':'));
  }
  return packages;
}

std::string debianNoticeOf(const std::string& package) {
  const Result<std::vector<std::byte>> bytes = detail::readFile(fs::path("/usr/share/doc") / package / "copyright");
  return bytes ? std::string(detail::asText(bytes.value())) : "";
}

// Debian's notices give the well-known licences only by their path.
void copyCitedLicences(std::string_view notice, const StagedFolder& staged) {
  std::error_code none;
  for (const fs::path& licence : fs::directory_iterator("/usr/share/common-licenses", none)) {
    const fs::path place = "licenses/common-licenses" / licence.filename();
    if (notice.find(toUtf8(licence)) != std::string_view::npos && !fs::exists(staged.path() / place))
      staged.copy(licence, place);
  }
}

}  // namespace

void packNotices(const std::vector<fs::path>& libraries, const StagedFolder& staged) {
  std::string missing;
  const auto add = [&](const std::string& name, std::string_view notice) {
    if (notice.empty()) return void(missing.append(missing.empty() ? "" : ", ").append(name));
    staged.write("licenses" / detail::fromUtf8(name + ".txt"), notice);
    copyCitedLicences(notice, staged);
  };
  for (const EmbeddedFile& notice : engineNotices()) add(std::string(notice.name), notice.text);

  const std::map<fs::path, std::string> packages = packagesHolding(libraries);
  for (const fs::path& library : libraries) {
    const auto package = packages.find(realPath(library));
    add(toUtf8(library.filename()), package == packages.end() ? "" : debianNoticeOf(package->second));
  }
  if (!missing.empty()) warn(fmt::format("no licence notice was found for {}; add what they ask for", missing));
}

}  // namespace tercet::tool
