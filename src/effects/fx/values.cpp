#include "effects/fx/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace tercet::detail::fx {
namespace {

constexpr std::size_t kBytesForAValue = 32;  // beside its text
constexpr std::uint32_t kMostElementsSpelledOut = 16;

// A part of `whole`, which can be written if that can.
Value within(Program& program, const Value& whole, Type type, std::string text) {
  Value part = makeValue(program, std::move(type), std::move(text));
  part.writable = whole.writable && whole.pieces.empty();
  part.root = whole.root;
  return part;
}

Value withNumbersAt(Program& program, Value part, const Value& whole, std::span<const int> places) {
  if (whole.numbers.empty()) return part;
  Numbers numbers;
  numbers.reserve(places.size());
  for (const int place : places) numbers.push_back(whole.numbers[static_cast<std::size_t>(place)]);
  return known(program, std::move(part), std::move(numbers), {&whole, 1});
}

// A whole array that the application sets is read through marks, so that its elements can come from a function.
std::string elementText(const Program& program, const Value& array, const std::string& index) {
  if (array.root && program.symbols[*array.root].variable && array.text == mark(Mark::Name, *array.root))
    return mark(Mark::OpenIndex, *array.root) + index + mark(Mark::CloseIndex, *array.root);
  return fmt::format("{}[{}]", array.text, index);
}

Type partType(const Type& type) {
  return type.isArray() ? type.item() : vectorOf(type.base, type.matrix ? type.columns : 1);
}

// "_m00_m11" or "_11_22", as places in the matrix's numbers; nothing if it is neither.
std::vector<int> matrixPlaces(const Type& type, std::string_view name) {
  std::vector<int> places;
  while (name.size() >= 3 && name[0] == '_' && places.size() < 4) {
    const bool fromZero = name[1] == 'm';
    name.remove_prefix(fromZero ? 2 : 1);
    if (name.size() < 2) return {};
    const int row = name[0] - (fromZero ? '0' : '1'), column = name[1] - (fromZero ? '0' : '1');
    if (row < 0 || row >= type.rows || column < 0 || column >= type.columns) return {};
    places.push_back(row * type.columns + column);
    name.remove_prefix(2);
  }
  return name.empty() ? places : std::vector<int>();
}

std::vector<int> vectorPlaces(const Type& type, std::string_view name) {
  std::vector<int> places;
  for (const char letter : name) {
    const std::size_t found = std::string_view("xyzwrgba").find(letter);
    if (found == std::string_view::npos || found % 4 >= type.numbers() || places.size() == 4) return {};
    places.push_back(static_cast<int>(found % 4));
  }
  return places;
}

Value matrixSwizzle(Program& program, const Value& value, std::span<const int> places) {
  const auto scalars = [&](const Value& matrix) {
    Values all;
    all.reserve(places.size());
    for (const int place : places) {
      const Value row = partOf(program, matrix, static_cast<std::uint32_t>(place / value.type.columns));
      all.push_back(partOf(program, row, static_cast<std::uint32_t>(place % value.type.columns)));
    }
    return all;
  };
  if (places.size() == 1) return scalars(value)[0];
  const Type type = vectorOf(Base::Float, static_cast<int>(places.size()));
  if (value.writable || !value.numbers.empty()) return construct(program, type, scalars(value));
  return throughHelper(program, {value},
                       [&](const Values& own, std::string&) { return assemble(program, type, scalars(own[0])); });
}

// In `text`, kChoice stands for the symbol's own name.
std::size_t interned(Program& program, SymbolKind kind, const std::string& text) {
  const auto [found, added] = program.helpers.try_emplace(text, program.symbols.size());
  if (added) {
    const std::size_t symbol = program.add({.kind = kind, .name = "fx", .spot = program.at});
    program.symbols[symbol].text = replaced(text, kChoice, program.nameOf(symbol));
  }
  return found->second;
}

}  // namespace

Value makeValue(Program& program, Type type, std::string text) {
  program.charge(text.size() + kBytesForAValue);
  return {std::move(type), std::move(text)};
}

Value constant(Program& program, Type type, Numbers numbers) {
  numbers.resize(type.numbers());
  numbers = roundedTo(type, std::move(numbers));
  std::string text = literal(type, numbers);
  Value value = makeValue(program, std::move(type), std::move(text));
  value.numbers = std::move(numbers);
  value.fixed = true;
  return value;
}

Value named(Type type, const std::string& name) {
  std::string text = type.isResource() ? name + kPart : name;
  return {.type = std::move(type), .text = std::move(text), .writable = true};
}

bool allKnown(std::span<const Value> values) {
  return std::ranges::none_of(values, [](const Value& value) { return value.numbers.empty(); });
}

Value known(Program& program, Value result, Numbers numbers, std::span<const Value> sources) {
  program.charge(numbers.size() * sizeof(double));
  result.fixed = !numbers.empty() && std::ranges::all_of(sources, &Value::fixed);
  if (result.fixed && result.type.isNumeric()) return constant(program, result.type, std::move(numbers));
  result.numbers = roundedTo(result.type, std::move(numbers));
  return result;
}

std::uint32_t countParts(const Type& type) {
  if (type.isArray()) return type.lengths[0];
  if (type.base == Base::Struct) return static_cast<std::uint32_t>(type.structure->members.size());
  return type.matrix ? type.rows : type.columns;
}

Value partOf(Program& program, const Value& value, std::uint32_t index) {
  const Type& type = value.type;
  Value part;
  std::size_t first = 0;
  if (type.isResource()) {
    part = within(program, value, type.item(), replaced(value.text, kPart, fmt::format("e{}{}", index, kPart)));
    part.element = index;
  } else if (type.base == Base::Struct && !type.isArray()) {
    const std::vector<Member>& members = type.structure->members;
    const Member& member = members[index];
    part = within(program, value, member.type, named(member.type, value.text + '.' + memberName(member)).text);
    for (std::size_t i = 0; i < index && !value.numbers.empty(); ++i) first += members[i].type.numbers();
  } else {
    const bool whole = !type.isArray() && countParts(type) == 1;
    part =
        within(program, value, partType(type), whole ? value.text : elementText(program, value, std::to_string(index)));
    first = std::size_t{index} * part.type.numbers();
  }
  if (value.numbers.empty()) return part;
  const auto from = value.numbers.begin() + static_cast<std::ptrdiff_t>(first);
  Numbers numbers(from, from + part.type.numbers());
  return known(program, std::move(part), std::move(numbers), {&value, 1});
}

Value swizzled(Program& program, const Value& value, std::span<const int> components) {
  const Type type = vectorOf(value.type.base, static_cast<int>(components.size()));
  std::string text = value.text;
  if (!value.type.isScalar()) {
    text += '.';
    for (const int component : components) text += "xyzw"[component];
  } else if (components.size() > 1) {
    text = fmt::format("(({}){})", spell(type), text);
  }
  Value part = within(program, value, type, std::move(text));
  part.writable &= std::set(components.begin(), components.end()).size() == components.size();
  return withNumbersAt(program, std::move(part), value, components);
}

Value indexed(Program& program, const Value& value, const Value& index) {
  const Type& type = value.type;
  if (!type.isArray() && (type.base == Base::Texture || type.base == Base::Buffer))
    return callMethod(program, value, "[]", {index});
  if (!type.isArray() && !type.isNumeric()) program.refuse(fmt::format("a {} has no elements", type.name()));

  const Value number = convert(program, index, vectorOf(index.type.base == Base::Uint ? Base::Uint : Base::Int));
  const std::uint32_t count = countParts(type);
  const bool inRange = !number.numbers.empty() && number.numbers[0] >= 0 && number.numbers[0] < count;
  if (number.fixed && !inRange)
    program.refuse(fmt::format("the index {} is outside a {}", number.numbers[0], type.name()));
  if (number.fixed || count == 1)
    return partOf(program, value, inRange ? static_cast<std::uint32_t>(number.numbers[0]) : 0);

  if (type.isResource()) {
    Value part = within(program, value, type.item(), replaced(value.text, kPart, {'e', kChoice, kPart}));
    part.choice = number.text;
    part.choices = count;
    return part;
  }
  Value part = within(program, value, partType(type), elementText(program, value, number.text));
  if (inRange) part.numbers = partOf(program, value, static_cast<std::uint32_t>(number.numbers[0])).numbers;
  return part;
}

Value memberOf(Program& program, const Value& value, const std::string& name) {
  const Type& type = value.type;
  if (type.isArray() && name == "Length") return constant(program, vectorOf(Base::Uint), {1.0 * type.lengths[0]});
  if (type.base == Base::Struct && !type.isArray()) {
    const std::vector<Member>& members = type.structure->members;
    const auto found = std::ranges::find(members, name, &Member::name);
    if (found != members.end()) return partOf(program, value, static_cast<std::uint32_t>(found - members.begin()));
  } else if (type.isNumeric()) {
    const std::vector<int> places = name[0] == '_'       ? matrixPlaces(type, name)
                                    : isFullMatrix(type) ? std::vector<int>()
                                                         : vectorPlaces(type, name);
    if (!places.empty()) return (isFullMatrix(type) ? matrixSwizzle : swizzled)(program, value, places);
  }
  program.refuse(fmt::format(R"(a {} has no member "{}")", type.name(), name));
}

std::string zeroed(Program& program, const Value& target) {
  const Type& type = target.type;
  if (type.numbers() == 0) return "";
  if (type.isNumeric()) return initialised(target, constant(program, type, {}));
  if (type.isArray() && type.lengths[0] > kMostElementsSpelledOut) {
    const Value counter = named(vectorOf(Base::Int), fmt::format("i{}", program.locals++));
    return fmt::format("for (int {0} = 0; {0} < {1}; ++{0}) {{ {2} }} ", counter.text, type.lengths[0],
                       zeroed(program, indexed(program, target, counter)));
  }
  std::string text;
  for (std::uint32_t i = 0; i < countParts(type); ++i) text += zeroed(program, partOf(program, target, i));
  return text;
}

std::string initialised(const Value& target, const Value& value) {
  if (!value.text.starts_with('{')) return fmt::format("{} = {}; ", target.text, value.text);
  return fmt::format("{{ {} = {}; {} = first; }} ", declaration(value.type, "first"), value.text, target.text);
}

std::string functionHead(Program& program, const Type& result, const std::string& name, const std::string& parameters) {
  if (!result.isArray()) return fmt::format("{} {}({})", spell(result), name, parameters);
  const std::size_t alias = interned(program, SymbolKind::Type, declaration(result, {kChoice}, "typedef ") + ';');
  return fmt::format("{} {}({})", mark(Mark::Name, alias), name, parameters);
}

Value throughHelper(Program& program, const Values& arguments, HelperBody body, std::uint64_t inOut) {
  Values parameters;
  std::string list, statements;
  parameters.reserve(arguments.size());
  for (const Value& argument : arguments) {
    const std::size_t number = parameters.size();
    const std::string name = fmt::format("p{}", number);
    const bool bothWays = (number < 64 && (inOut >> number & 1)) || argument.type.base == Base::Stream;
    if (argument.type.holdsResources() && spell(argument.type) == "void" && !argument.type.isResource())
      program.refuse(fmt::format("a {} cannot be used here", argument.type.name()));
    list.append(list.empty() ? "" : ", ").append(declaration(argument.type, name, bothWays ? "inout " : "", ", "));
    parameters.push_back(named(argument.type, name));
  }
  const Value result = body(parameters, statements);
  if (result.type.base != Base::Void) {
    statements += fmt::format("{} = {}; return result;", declaration(result.type, "result"), result.text);
  } else if (!result.text.empty()) {
    statements.append(result.text).push_back(';');
  }
  const std::string text = fmt::format("{} {{ {} }}", functionHead(program, result.type, {kChoice}, list), statements);
  const std::size_t helper = interned(program, SymbolKind::Function, text);
  return makeValue(program, result.type, fmt::format("{}({})", mark(Mark::Name, helper), joined(arguments)));
}

Value forEachChoice(Program& program, const Values& arguments, FunctionRef<Value(const Values&)> call) {
  const auto open = std::ranges::find_if(arguments, [](const Value& argument) { return argument.choices > 0; });
  if (open == arguments.end()) return call(arguments);
  Values results{makeValue(program, vectorOf(Base::Int), fmt::format("int({})", open->choice))};
  for (std::uint32_t i = 0; i < open->choices; ++i) {
    Values chosen = arguments;
    for (Value& argument : chosen) {
      if (argument.choices != open->choices || argument.choice != open->choice) continue;
      argument = makeValue(program, argument.type, replaced(argument.text, kChoice, std::to_string(i)));
    }
    results.push_back(forEachChoice(program, chosen, call));
  }
  if (results[1].type.base == Base::Void) program.lack("here an array of textures or samplers needs a constant index");
  return throughHelper(program, results, [&](const Values& own, std::string& statements) {
    for (std::size_t i = 2; i < own.size(); ++i) statements += fmt::format("if (p0 == {}) p1 = p{}; ", i - 1, i);
    return own[1];
  });
}

}  // namespace tercet::detail::fx
