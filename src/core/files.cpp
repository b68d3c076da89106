#include "core/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>

#include "core/held_files.h"
#include "core/text.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tercet::detail {
namespace fs = std::filesystem;
namespace {

std::string lastSystemError() { return std::generic_category().message(errno); }

bool present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) || HeldFiles::find(path);
}

std::vector<fs::path> entriesNamed(const fs::path& folder, std::string_view name) {
  std::vector<fs::path> found;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (sameIgnoringCase(toUtf8(entry->path().filename()), name)) found.push_back(folder / entry->path().filename());
  }
  std::sort(found.begin(), found.end());
  return found;
}

#ifdef _WIN32
std::FILE* openToWrite(const fs::path& file) { return _wfopen(file.c_str(), L"wb"); }
bool syncToDisk(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }
#else
std::FILE* openToWrite(const fs::path& file) { return std::fopen(file.c_str(), "wb"); }

// Some file systems cannot sync, which is no failure of the write.
bool syncToDisk(std::FILE* stream) { return fsync(fileno(stream)) == 0 || errno == EINVAL || errno == ENOTSUP; }
#endif

// Gives the cause of a failure, or nothing. With `sync`, it waits until the disk has the bytes.
std::string writeWholeFile(const fs::path& file, std::span<const std::byte> bytes, bool sync) {
  std::FILE* stream = openToWrite(file);
  if (!stream) return lastSystemError();
  const bool whole = (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size()) &&
                     std::fflush(stream) == 0 && (!sync || syncToDisk(stream));
  std::string cause = whole ? "" : lastSystemError();
  if (std::fclose(stream) != 0 && whole) cause = lastSystemError();
  return cause;
}

}  // namespace

std::string toUtf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path fromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

bool hasExtension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions) {
  const std::string own = toUtf8(file.extension());
  return std::ranges::any_of(extensions, [&](std::string_view extension) { return sameIgnoringCase(own, extension); });
}

Result<fs::path> findFile(const fs::path& folder, std::string_view written) {
  if (written.find('\0') != std::string_view::npos) return Error{toUtf8(folder), "a file name holds a zero byte"};
  if (fs::path exact = folder / fromUtf8(written); present(exact)) return exact;

  std::string slashed(written);
  std::replace(slashed.begin(), slashed.end(), '\\', '/');
  const fs::path wanted = fromUtf8(slashed);
  fs::path found = folder;
  for (const fs::path& step : wanted) {
    if (present(found / step)) {
      found /= step;
      continue;
    }
    const std::vector<fs::path> matches = entriesNamed(found, toUtf8(step));
    if (matches.empty()) return Error{toUtf8(folder / wanted), "no such file"};
    if (matches.size() > 1) {
      return Error{toUtf8(folder / wanted), fmt::format(R"(could mean "{}" or "{}"; write the name in its exact case)",
                                                        toUtf8(matches[0]), toUtf8(matches[1]))};
    }
    found = matches[0];
  }
  return found;
}

Result<std::vector<std::byte>> readFile(const fs::path& file) {
  if (const std::vector<std::byte>* held = HeldFiles::find(file)) return *held;
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) return Error{toUtf8(file), "no such file"};
  if (fs::is_directory(status)) return Error{toUtf8(file), "is a folder, not a file"};
  if (!error && !fs::is_regular_file(status)) return Error{toUtf8(file), "is not a regular file"};
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) return Error{toUtf8(file), "cannot be read: " + error.message()};
  if (size > kMaxFileBytes) {
    return Error{toUtf8(file), fmt::format("has {} bytes; the limit is {} MiB", size, kMaxFileBytes >> 20)};
  }

  std::vector<std::byte> bytes(static_cast<std::size_t>(size));
  std::ifstream stream(file, std::ios::binary);
  stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size));
  if (!stream) return Error{toUtf8(file), "cannot be read: " + lastSystemError()};
  return bytes;
}

Result<void> replaceFile(const fs::path& file, std::span<const std::byte> bytes, Sync sync) {
  if (HeldFiles::hold(file, bytes)) return {};

  // A device or a pipe, such as /dev/null, is written to: a rename would replace it with a plain file.
  std::error_code error;
  const bool special = fs::is_other(fs::status(file, error));
  // A link stays, and the file that it leads to is replaced.
  fs::path target = fs::canonical(file, error);
  if (error || special) target = file;
  fs::path written = target;
  if (!special) written += fmt::format(".{:08x}.part", std::random_device()());

  // The rename could otherwise reach the disk first, and a power cut would leave neither the old bytes nor the new.
  std::string cause = writeWholeFile(written, bytes, sync == Sync::Yes && !special);
  if (cause.empty() && !special) {
    fs::rename(written, target, error);
    if (error) cause = error.message();
  }
  if (cause.empty()) return {};
  if (!special) fs::remove(written, error);
  return Error{toUtf8(file), "cannot be written: " + cause};
}

}  // namespace tercet::detail
