// Flags that App and the tercet command have in common.
#pragma once

#include <fmt/core.h>
#include <tercet/app/settings.h>
#include <tercet/core/image.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "platform/backend_names.h"

namespace tercet::detail {

// CLI11's own conversion takes "010" as octal, wraps "-1" round to a huge number, and finds "nan" within any range.
template <class Number>
Number toNumber(const std::string& flag, std::string_view text, Number lowest, Number highest) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= lowest && value <= highest) return value;
  throw CLI::ValidationError(flag, fmt::format(R"("{}" is not a {}number from {} to {})", text,
                                               std::is_integral_v<Number> ? "whole " : "", lowest, highest));
}

template <class Number>
void addNumber(CLI::App& parser, const std::string& flag, Number& value, const std::string& help, Number lowest,
               Number highest) {
  const auto set = [=, &value](const std::string& text) { value = toNumber(flag, text, lowest, highest); };
  parser.add_option_function<std::string>(flag, set, help)->type_name("N");
}

// --size and --backend.
inline void addPictureFlags(CLI::App& parser, Settings& settings) {
  const auto setSize = [&settings](const std::string& text) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string::npos) throw CLI::ValidationError("--size", "write it as WIDTHxHEIGHT, such as 1280x720");
    settings.width = toNumber("--size", text.substr(0, cross), 1, kMaxImageSize);
    settings.height = toNumber("--size", text.substr(cross + 1), 1, kMaxImageSize);
  };
  const auto setBackend = [&settings](const std::string& name) {
    const std::optional<Backend> named = backendNamed(name);
    if (!named) {
      throw CLI::ValidationError("--backend",
                                 fmt::format(R"(there is no "{}" backend; choose {})", name, kBackendNames));
    }
    settings.backend = *named;
  };
  const std::string sizeHelp = fmt::format("The picture's size; {}x{} if not given", settings.width, settings.height);
  parser.add_option_function<std::string>("--size", setSize, sizeHelp)->type_name("WxH");
  parser.add_option_function<std::string>("--backend", setBackend, "The graphics device")
      ->type_name(std::string(kBackendNames));
}

}  // namespace tercet::detail
