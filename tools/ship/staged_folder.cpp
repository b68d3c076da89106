#include "ship/staged_folder.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <vector>

#include "core/files.h"

namespace tercet::tool {

namespace fs = std::filesystem;
namespace {

fs::filesystem_error lastFailureAt(const fs::path& file) {
  const std::error_code cause(errno, std::generic_category());
  return fs::filesystem_error("", file, cause);
}

}  // namespace

fs::path realPath(const fs::path& path) {
  const fs::path real = fs::weakly_canonical(fs::absolute(path));
  return real.has_filename() ? real : real.parent_path();
}

bool isWithin(const fs::path& path, const fs::path& folder) {
  const fs::path way = realPath(path).lexically_relative(realPath(folder));
  return !way.empty() && *way.begin() != "..";
}

// An empty folder is filled from inside, since it may be someone's working folder or have a disk of its own.
StagedFolder::StagedFolder(fs::path target) : target_(std::move(target)) {
  const bool empty = fs::is_directory(target_) && fs::is_empty(target_);
  path_ = (empty ? target_ : target_.parent_path()) / fmt::format(".tercet.{:08x}.part", std::random_device()());
  if (std::error_code error; !fs::create_directories(path_, error)) {
    throw fs::filesystem_error("", target_, error ? error : std::make_error_code(std::errc::file_exists));
  }
}

StagedFolder::~StagedFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void StagedFolder::write(const fs::path& name, std::string_view text) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream stream(path_ / name, std::ios::binary);
  stream.write(text.data(), std::ssize(text));
  if (stream) stream.close();
  if (!stream) throw lastFailureAt(target_ / name);
}

// Not by copy_file(), which in libstdc++ calls a disk that fills up midway an "Input/output error".
void StagedFolder::copy(const fs::path& source, const fs::path& name) const {
  const fs::path place = path_ / name;
  fs::create_directories(place.parent_path());
  if (fs::exists(place)) throw fs::filesystem_error("", target_ / name, std::make_error_code(std::errc::file_exists));
  std::ifstream from(source, std::ios::binary);
  if (!from) throw lastFailureAt(source);

  std::vector<char> block(std::size_t{1} << 16);
  std::ofstream to(place, std::ios::binary);
  while (from && to) {
    from.read(block.data(), std::ssize(block));
    if (from.bad()) throw lastFailureAt(source);
    to.write(block.data(), from.gcount());
  }
  if (to) to.close();
  if (!to) throw lastFailureAt(target_ / name);
  fs::permissions(place, fs::status(source).permissions() | fs::perms::owner_write | fs::perms::group_read |
                             fs::perms::others_read);
}

void StagedFolder::commit() {
  if (path_.parent_path() == target_) {
    for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(path_), {}))
      fs::rename(entry, target_ / entry.filename());
    return;
  }
  if (!fs::exists(target_)) return fs::rename(path_, target_);

  const fs::path old = fs::path(path_).replace_extension(".old");
  fs::rename(target_, old);
  std::error_code error;
  fs::rename(path_, target_, error);
  if (error) {
    fs::rename(old, target_);
    throw fs::filesystem_error("", target_, error);
  }
  fs::remove_all(old);
}

Error errorOf(const fs::filesystem_error& failure) {
  const std::string to =
      failure.path2().empty() ? "" : fmt::format(", on the way to {}", detail::toUtf8(failure.path2()));
  return {detail::toUtf8(failure.path1()), failure.code().message() + to};
}

}  // namespace tercet::tool
