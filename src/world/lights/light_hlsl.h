#pragma once

#include <tercet/core/result.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tercet::detail {

// The lights' part of "world.hlsli": a macro for each feature, and the functions of the game's own kinds of light.
// It only grows, since each change compiles the lit effects again.
class LightHlsl {
 public:
  void require(std::uint32_t features);
  std::uint32_t features() const { return features_; }

  // The function's number, from 1. For one that does not compile, this warns once and gives nothing.
  std::optional<std::uint32_t> function(std::string_view name, std::string_view hlsl);

  // The text, if it has changed since the last call.
  std::optional<std::string> takeText();

 private:
  struct Function {
    std::string name, hlsl;
  };

  Result<void> checkLatest() const;
  std::string text() const;

  std::uint32_t features_ = 0;
  std::vector<Function> functions_, refused_;
  bool changed_ = false;
};

}  // namespace tercet::detail
