#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tercet::detail {

// A name without what only its author's habits put there: "g_mWorldViewProj" is "worldviewproj", and
// "gDirLights[1].Diffuse" is "dirlightsdiffuse" with the number 1.
struct PlainName {
  std::string letters{};
  std::optional<std::uint32_t> number{};  // the first, if there are several

  static PlainName of(std::string_view name);
};

// `choices` is words with spaces between them. These take the first that fits off one end of `text`.
bool takePrefix(std::string_view& text, std::string_view choices);
bool takeSuffix(std::string_view& text, std::string_view choices);

bool isOneOfWords(std::string_view text, std::string_view choices);
bool holdsOneOfWords(std::string_view text, std::string_view choices);

}  // namespace tercet::detail
