#include "effects/hlsl_survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

namespace tercet::detail {
namespace {

constexpr std::size_t kMaxSourceBytes = 1 << 20;

// glslang recurses over brackets, over the operators of an expression, and along a chain of else if.
constexpr int kMaxNesting = 128;
constexpr int kMaxExpressionTokens = 2000;
constexpr int kMaxElses = 1000;

bool isOneOf(const HlslToken& token, std::string_view marks) { return marks.find(token.text[0]) != marks.npos; }

int deeper(int depth, const HlslToken& token) {
  return std::max(0, depth + isOneOf(token, "({[") - isOneOf(token, ")}]"));
}

Result<void> checkDepth(const std::string& name, std::span<const HlslToken> tokens) {
  int depth = 0, length = 0, elses = 0;
  for (const HlslToken& token : tokens) {
    depth = deeper(depth, token);
    length = isOneOf(token, ";,") ? 0 : length + 1;
    if (depth > kMaxNesting) return Error{name, fmt::format("brackets nest deeper than {}", kMaxNesting), token.line};
    if (token.text == "else" && ++elses > kMaxElses) {
      return Error{name, fmt::format("has more than {} else branches", kMaxElses), token.line};
    }
    if (length > kMaxExpressionTokens) {
      return Error{name, fmt::format("an expression is longer than {} tokens", kMaxExpressionTokens), token.line};
    }
  }
  return {};
}

std::vector<HlslToken> findInitialisedGlobals(std::span<const HlslToken> tokens) {
  std::vector<HlslToken> names;
  const HlslToken* declared = nullptr;
  bool pastName = false;
  int depth = 0;
  for (const HlslToken& token : tokens) {
    if (depth = deeper(depth, token); depth > 0) continue;
    if (token.text == "=" && declared) names.push_back(*std::exchange(declared, nullptr));
    if (isOneOf(token, ";,}:=")) pastName = isOneOf(token, ":=");
    if (!pastName && !isOneOf(token, "]")) declared = &token;
  }
  return names;
}

}  // namespace

Result<HlslSurvey> HlslSurvey::of(const std::string& name, std::string_view source) {
  if (source.size() > kMaxSourceBytes) return Error{name, "is longer than the limit of 1 MiB"};
  const Result<std::vector<HlslToken>> expanded = expandHlsl(name, source);
  if (!expanded) return expanded.error();
  const std::vector<HlslToken>& tokens = expanded.value();
  if (const Result<void> shallow = checkDepth(name, tokens); !shallow) return shallow.error();

  const auto isNoiseCall = [](const HlslToken& a, const HlslToken& b) { return a.text == "noise" && b.text == "("; };
  return HlslSurvey{.callsNoise = std::ranges::adjacent_find(tokens, isNoiseCall) != tokens.end(),
                    .initialisedGlobals = findInitialisedGlobals(tokens)};
}

}  // namespace tercet::detail
