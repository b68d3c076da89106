#include "effects/fx/type.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstring>

namespace tercet::detail::fx {
namespace {

constexpr const char* kBaseNames[] = {"bool",   "int",    "uint",    "float",   "void",
                                      "string", "struct", "texture", "sampler", "StructuredBuffer",
                                      "stream", "object"};

// Calls `visit(base, columns)` for each register of a value.
template <class Visit>
void forEachRow(const Type& type, const Visit& visit) {
  for (std::uint32_t element = type.elements(); element > 0; --element) {
    if (type.base == Base::Struct) {
      for (const Member& member : type.structure->members) forEachRow(member.type, visit);
    }
    for (int row = 0; type.base <= Base::Float && row < type.rows; ++row) visit(type.base, type.columns);
  }
}

std::uint32_t bitsOf(Base base, double number) {
  number = roundedTo(base, number);
  if (base == Base::Float) return std::bit_cast<std::uint32_t>(static_cast<float>(number));
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

void addLeaves(Leaf leaf, std::vector<Leaf>& leaves) {
  const Type whole = leaf.type;
  if (whole.base != Base::Struct) return leaves.push_back(std::move(leaf));
  const std::string name = leaf.name;
  const std::size_t parts = whole.isArray() ? whole.lengths[0] : whole.structure->members.size();
  for (std::size_t i = 0; i < parts; ++i) {
    const Member* member = whole.isArray() ? nullptr : &whole.structure->members[i];
    leaf.name = member ? fmt::format("{}.{}", name, member->name) : fmt::format("{}[{}]", name, i);
    leaf.type = member ? member->type : whole.item();
    leaf.semantic = member ? member->semantic : "";
    addLeaves(leaf, leaves);
    leaf.firstNumber += leaf.type.numbers();
    leaf.firstRegister += leaf.type.registers();
  }
}

}  // namespace

bool Type::holdsResources() const { return base == Base::Struct ? structure->holdsResources : base > Base::Float; }

std::uint32_t Type::elements() const {
  std::uint32_t count = 1;
  for (const std::uint32_t length : lengths) count *= length;
  return count;
}

std::uint32_t Type::weight() const {
  return elements() * (base == Base::Struct ? structure->weight : std::uint32_t{rows} * columns);
}

std::uint32_t Type::numbers() const {
  return base == Base::Struct ? elements() * structure->numbers : base <= Base::Float ? weight() : 0;
}

std::uint32_t Type::registers() const {
  return elements() * (base == Base::Struct ? structure->registers : base <= Base::Float ? rows : 0u);
}

Type Type::item() const {
  Type type = *this;
  type.lengths.erase(type.lengths.begin());
  return type;
}

Type Type::withBase(Base other) const {
  Type type = *this;
  type.base = rows > 1 && columns > 1 ? Base::Float : other;
  return type;
}

std::string Type::name() const {
  std::string text = base == Base::Struct ? structure->name : kBaseNames[static_cast<int>(base)];
  if (base <= Base::Float && matrix) text += fmt::format("{}x", rows);
  if (base <= Base::Float && (matrix || columns > 1)) text += std::to_string(columns);
  for (const std::uint32_t length : lengths) text += fmt::format("[{}]", length);
  return text;
}

Type vectorOf(Base base, int columns) { return {.base = base, .columns = static_cast<std::uint8_t>(columns)}; }

// SPIR-V has matrices of floats alone.
Type matrixOf(Base base, int rows, int columns) {
  Type type = vectorOf(base, columns);
  type.rows = static_cast<std::uint8_t>(rows);
  type.matrix = rows * columns > 1;
  return type.withBase(base);
}

double roundedTo(Base base, double number) {
  if (base == Base::Bool) return number != 0;
  if (base == Base::Float) {
    // As in Microsoft's compiler, constants keep a double's digits; but they have a float's range.
    const double size = std::abs(number), largest = FLT_MAX;
    return size > largest ? std::copysign(size > largest * (1 + 0x1p-25) ? HUGE_VAL : largest, number) : number;
  }
  const double whole = std::isnan(number) ? 0 : std::clamp(number, -0x1p62, 0x1p62);
  const auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(whole));
  return base == Base::Uint ? static_cast<double>(bits) : static_cast<std::int32_t>(bits);
}

Numbers roundedTo(const Type& type, Numbers numbers) {
  if (numbers.empty()) return numbers;
  std::size_t next = 0;
  forEachRow(type, [&](Base base, int columns) {
    for (; columns > 0 && next < numbers.size(); --columns, ++next) numbers[next] = roundedTo(base, numbers[next]);
  });
  return numbers;
}

void writeNumbers(const Type& type, std::span<const double> numbers, std::span<std::byte> block) {
  std::size_t next = 0, row = 0;
  forEachRow(type, [&](Base base, int columns) {
    std::size_t at = row++ * kRegisterBytes;
    for (; columns > 0 && next < numbers.size() && at + 4 <= block.size(); --columns, at += 4) {
      const std::uint32_t bits = bitsOf(base, numbers[next++]);
      std::memcpy(&block[at], &bits, 4);
    }
  });
}

std::vector<Leaf> leavesOf(const std::string& name, const Type& type) {
  std::vector<Leaf> leaves;
  addLeaves({name, type}, leaves);
  return leaves;
}

}  // namespace tercet::detail::fx
