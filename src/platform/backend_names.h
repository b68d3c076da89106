// The devices, as --backend spells them.
#pragma once

#include <tercet/core/backend.h>

#include <optional>
#include <string_view>

namespace tercet::detail {

inline constexpr std::string_view kBackendNames = "gl|d3d11|null";

inline std::optional<Backend> backendNamed(std::string_view name) {
  if (name == "gl") return Backend::OpenGl;
  if (name == "d3d11") return Backend::Direct3D11;
  if (name == "null") return Backend::Null;
  return std::nullopt;
}

}  // namespace tercet::detail
