#include "effects/fx/gatherer.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace tercet::detail::fx {
namespace {

// The optimiser inlines every call, and its time grows with the square of the number of calls and branches. So each of
// those counts for many bytes.
constexpr std::size_t kMaxInlinedBytes = 1 << 20;
constexpr std::size_t kBytesForABranch = 300;

constexpr int kMaxCallDepth = 128;
constexpr int kMaxBrackets = 400;  // over which glslang recurses

constexpr std::size_t kInProgress = SIZE_MAX;

// Calls `plain(text)` and `marked(kind, number)` in turn.
template <class Plain, class Marked>
void scanMarks(std::string_view text, const Plain& plain, const Marked& marked) {
  for (std::size_t at = text.find(kMark); at != text.npos; at = text.find(kMark)) {
    plain(text.substr(0, at));
    std::size_t number = 0;
    const char* end = std::from_chars(text.data() + at + 2, text.data() + text.size(), number).ptr;
    marked(static_cast<Mark>(text[at + 1]), number);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()) + 1);
  }
  plain(text);
}

std::size_t countBranches(std::string_view text) {
  std::size_t count = 0;
  for (const std::string_view head : {"if (", "for (", "while (", "case "}) {
    for (std::size_t at = text.find(head); at != text.npos; at = text.find(head, at + 1)) ++count;
  }
  return count;
}

void checkBrackets(const StageText& stage) {
  std::size_t line = 0;
  int depth = 0;
  for (const char c : stage.text) {
    line += c == '\n';
    depth += (c == '(' || c == '[') - (c == ')' || c == ']');
    if (depth > kMaxBrackets)
      throw Failure{stage.lines[line],
                    fmt::format("an expression is deeper than the limit of {} operations", kMaxBrackets)};
  }
}

}  // namespace

Gatherer::Gatherer(Program& program, std::function<void(std::size_t)> prepare)
    : program_(program), prepare_(std::move(prepare)) {}

void Gatherer::gather(const std::string& text) {
  total_ += visitText(text, 0);
  if (total_ > kMaxInlinedBytes)
    program_.refuse(
        "with its calls inlined, this shader passes the limit of 1 MiB of code, or about 3000 calls and branches");
}

std::size_t Gatherer::visitText(const std::string& text, int depth) {
  std::size_t size = text.size() + countBranches(text) * kBytesForABranch;
  program_.charge(text.size() / 8);
  const auto follow = [&](Mark kind, std::size_t symbol) {
    if (kind == Mark::Spot || kind == Mark::CloseIndex) return;
    if (prepare_) prepare_(symbol);
    if (kind == Mark::OpenIndex) symbol = program_.symbols[symbol].accessor.value_or(symbol);
    size = std::min(size + visit(symbol, depth + 1), kMaxInlinedBytes + 1);
  };
  scanMarks(
      text, [](std::string_view) {}, follow);
  return size;
}

std::size_t Gatherer::visit(std::size_t symbol, int depth) {
  const Symbol& reached = program_.symbols[symbol];
  const bool isFunction = reached.kind == SymbolKind::Function;
  const auto refuse = [&](const char* fault) {
    throw Failure{reached.spot, fmt::format(R"("{}" {})", reached.name, fault)};
  };
  if (const auto [found, added] = sizes_.try_emplace(symbol, kInProgress); !added) {
    if (isFunction && found->second == kInProgress) refuse("calls itself, which a shader cannot do");
    return isFunction ? found->second : 0;
  }
  if (reached.failure) throw Failure(*reached.failure);
  if (reached.text.empty()) refuse("is declared, but has no body");
  if (depth > kMaxCallDepth) refuse("is at the end of a chain longer than the limit of 128");

  const std::size_t size =
      visitText(reached.text, depth) + visitText(reached.start, depth) + (isFunction ? kBytesForABranch : 0);
  sizes_[symbol] = size;
  order_.push_back(symbol);
  if (!isFunction) total_ += size;
  return isFunction ? size : 0;
}

std::string Gatherer::starts() const {
  std::string text;
  for (const std::size_t symbol : order_) text += program_.symbols[symbol].start;
  return text;
}

StageText Gatherer::text(const std::string& head, const std::string& tail) const {
  StageText stage{.lines = {program_.at}};
  resolve(head, stage);
  for (const SymbolKind kind : {SymbolKind::Type, SymbolKind::Global, SymbolKind::Function}) {
    for (const std::size_t symbol : order_) {
      if (program_.symbols[symbol].kind != kind) continue;
      stage.text += '\n';
      stage.lines.push_back(program_.symbols[symbol].spot.line > 0 ? program_.symbols[symbol].spot : program_.at);
      resolve(program_.symbols[symbol].text, stage);
    }
  }
  stage.text += '\n';
  stage.lines.push_back(program_.at);
  resolve(tail, stage);
  checkBrackets(stage);
  return stage;
}

// glslang gives only the line of an error, so each spot begins one.
void Gatherer::resolve(const std::string& marked, StageText& into) const {
  const auto spellMark = [&](Mark kind, std::size_t number) {
    if (kind == Mark::Spot) {
      into.text += '\n';
      into.lines.push_back(program_.spots[number]);
      return;
    }
    const std::optional<std::size_t> accessor = program_.symbols[number].accessor;
    if (kind == Mark::Name) into.text += program_.nameOf(number);
    if (kind == Mark::OpenIndex)
      into.text += accessor ? program_.nameOf(*accessor) + "(int(" : program_.nameOf(number) + '[';
    if (kind == Mark::CloseIndex) into.text += accessor ? "))" : "]";
  };
  scanMarks(
      marked, [&](std::string_view plain) { into.text += plain; }, spellMark);
}

}  // namespace tercet::detail::fx
