#include "effects/fx/program.h"

#include <fmt/core.h>

namespace tercet::detail::fx {
namespace {

constexpr std::size_t kMaxWork = 64 << 20;
constexpr std::size_t kMaxNameLength = 40;  // the number makes it unique

}  // namespace

std::string mark(Mark kind, std::size_t number) {
  return std::string{kMark, static_cast<char>(kind)} + std::to_string(number) + ';';
}

std::size_t Program::add(Symbol symbol) {
  symbols.push_back(std::move(symbol));
  return symbols.size() - 1;
}

std::string Program::nameOf(std::size_t symbol) const {
  return fmt::format("{}_{}", symbols[symbol].name.substr(0, kMaxNameLength), symbol);
}

std::string Program::markSpot(Spot spot) {
  spots.push_back(spot);
  return mark(Mark::Spot, spots.size() - 1);
}

Place Program::placeOf(Spot spot) const {
  return {spot.file < fileNames.size() ? fileNames[spot.file] : "", spot.line, spot.column};
}

void Program::charge(std::size_t bytes) {
  work += bytes;
  if (exhausted()) refuse("the effect is too large: its expressions and arrays pass the limit of 64 MiB");
}

bool Program::exhausted() const { return work > kMaxWork; }

}  // namespace tercet::detail::fx
