#include "effects/fx/stage_cache.h"

#include <fmt/core.h>

#include <cstdlib>
#include <cstring>

#include "core/files.h"
#include "core/held_files.h"
#include "core/text.h"

namespace tercet::detail::fx {
namespace {

// An entry is its key, its words, and then the hash of both in this many hexadecimal digits.
constexpr std::size_t kHashDigits = 16;

std::string hashOfText(std::string_view text) { return fmt::format("{:016x}", stableHash(text)); }

std::filesystem::path fromEnvironment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace

std::filesystem::path StageCache::defaultFolder() {
  const std::filesystem::path chosen = fromEnvironment("TERCET_SHADER_CACHE");
  if (!chosen.empty()) return chosen == "off" ? "" : chosen;
  for (const char* name : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) {
    if (const std::filesystem::path folder = fromEnvironment(name); folder.is_absolute())
      return folder / "tercet" / "shaders";
  }
  const std::filesystem::path home = fromEnvironment("HOME");
  return home.empty() ? home : home / ".cache" / "tercet" / "shaders";
}

std::filesystem::path StageCache::fileOf(const std::string& key) const {
  return folder_ / (hashOfText(key) + ".stage");
}

std::optional<Words> StageCache::find(const std::string& key) const {
  if (folder_.empty()) return std::nullopt;
  const Result<std::vector<std::byte>> bytes = readFile(fileOf(key));
  if (!bytes || bytes.value().size() <= key.size() + kHashDigits) return std::nullopt;
  const std::string_view entry = asText(bytes.value());
  const std::string_view hashed = entry.substr(0, entry.size() - kHashDigits), code = hashed.substr(key.size());
  if (!entry.starts_with(key) || !entry.ends_with(hashOfText(hashed)) || code.size() % 4 != 0) return std::nullopt;
  Words words(code.size() / 4);
  std::memcpy(words.data(), code.data(), code.size());
  return words;
}

void StageCache::keep(const std::string& key, const Words& words) const {
  if (folder_.empty()) return;
  std::string entry = key;
  entry += asText(std::as_bytes(std::span(words)));
  entry += hashOfText(entry);
  const HeldFiles::Exemption notOfTheGame;
  std::error_code ignored;
  std::filesystem::create_directories(folder_, ignored);
  static_cast<void>(replaceFile(fileOf(key), std::as_bytes(std::span(entry)), Sync::No));
}

}  // namespace tercet::detail::fx
