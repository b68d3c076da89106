#include "ship/game_names.h"

#include <algorithm>

#include "core/text.h"

namespace tercet::tool {
namespace {

// What a build folder or a packed one already has a file or a target named.
constexpr std::string_view kTakenNames =
    " _deps all assets build.ninja clean cmakefiles default_target depend edit_cache game_code game_shipping game_test"
    " help install lib licenses makefile package package_source preinstall rebuild_cache tercet test testing ";

bool isAsciiAlphanumeric(char c) {
  const char lower = detail::foldCase(c);
  return (lower >= 'a' && lower <= 'z') || (c >= '0' && c <= '9');
}

bool isPlainOr(char c, std::string_view signs) {
  return isAsciiAlphanumeric(c) || static_cast<unsigned char>(c) >= 0x80 || signs.find(c) != std::string_view::npos;
}

// Each run of what is not kept becomes one underscore, or nothing at either end.
template <class Keep>
std::string keepingOnly(std::string_view text, const Keep& keep) {
  std::string kept;
  bool gap = false;
  for (const char c : text) {
    if (keep(c)) kept.append(gap && !kept.empty() ? "_" : "").push_back(c);
    gap = !keep(c);
  }
  return kept.empty() ? "game" : kept;
}

std::string quotedWithBackslashes(std::string_view text, std::string_view special) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

}  // namespace

GameNames::GameNames(std::string_view folder) : project(keepingOnly(detail::folded(folder), isAsciiAlphanumeric)) {
  folder = detail::trimmed(folder);
  folder.remove_prefix(std::min(folder.find_first_not_of(".- "), folder.size()));
  program = keepingOnly(folder, [](char c) { return isPlainOr(c, " _-+.,'!()"); });

  const std::string key = detail::folded(program);
  const bool taken = key.find(' ') == std::string::npos && kTakenNames.find(' ' + key + ' ') != std::string_view::npos;
  if (taken) program += "_game";
}

std::string cppString(std::string_view text) { return quotedWithBackslashes(text, "\"\\"); }

std::string cmakeString(std::string_view text) { return quotedWithBackslashes(text, "\"\\$;"); }

std::string shellWord(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return isPlainOr(c, "_-+.,/"); })) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + '\'';
}

}  // namespace tercet::tool
