#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "effects/fx/program.h"

namespace tercet::detail::fx {

// HLSL for glslang, with the place in the source of each of its lines.
struct StageText {
  std::string text{};
  std::vector<Spot> lines{};
};

// Collects the symbols that some text reaches, each after those that it needs.
class Gatherer {
 public:
  // `prepare` is called for each symbol before it is read, and may complete it.
  explicit Gatherer(Program& program, std::function<void(std::size_t)> prepare = {});

  // Throws the Failure of any symbol that has one.
  void gather(const std::string& text);

  bool reaches(std::size_t symbol) const { return sizes_.contains(symbol); }
  const std::vector<std::size_t>& symbols() const { return order_; }

  std::string starts() const;  // statements that give the globals their first values

  // `head`, the definitions of the symbols, and `tail`, with their marks resolved.
  StageText text(const std::string& head, const std::string& tail) const;

 private:
  std::size_t visitText(const std::string& text, int depth);
  std::size_t visit(std::size_t symbol, int depth);
  void resolve(const std::string& marked, StageText& into) const;

  Program& program_;
  std::function<void(std::size_t)> prepare_;
  std::unordered_map<std::size_t, std::size_t> sizes_;  // bytes, with all calls inlined
  std::vector<std::size_t> order_;
  std::size_t total_ = 0;
};

}  // namespace tercet::detail::fx
