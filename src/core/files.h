#pragma once

#include <tercet/core/result.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tercet::detail {

inline constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{1} << 30;

std::string toUtf8(const std::filesystem::path& path);
std::filesystem::path fromUtf8(std::string_view text);

// In any letter case. Each begins with the dot.
bool hasExtension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions);

// Finds `written` (relative to `folder`, unless absolute) as people save such names: with backslashes, or in another
// letter case. An exact match wins; two matches that differ only in case are an error.
Result<std::filesystem::path> findFile(const std::filesystem::path& folder, std::string_view written);

// Reads a regular file of at most kMaxFileBytes.
Result<std::vector<std::byte>> readFile(const std::filesystem::path& file);

// No is for a file whose reader can tell that it is damaged, and make it again.
enum class Sync : bool { No, Yes };

// Writes beside `file`, waits for the disk and then renames, so that a failure or a power cut leaves a whole file.
Result<void> replaceFile(const std::filesystem::path& file, std::span<const std::byte> bytes, Sync sync = Sync::Yes);

}  // namespace tercet::detail
