#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/text.h"
#include "effects/fx/parser.h"
#include "effects/fx/type_names.h"

namespace tercet::detail::fx {
namespace {

constexpr std::uint64_t kMaxNumbersInAType = 65536;
constexpr std::uint32_t kMaxResourcesInAnArray = 64;
constexpr std::uint32_t kMaxTypeDepth = 16;
constexpr std::size_t kMaxMembers = 1024;

// The primitives come first, in the order of Primitive.
constexpr std::string_view kModifierWords[] = {
    "point",           "line",          "triangle", "lineadj",  "triangleadj", "static",  "const",
    "uniform",         "extern",        "shared",   "volatile", "inline",      "precise", "row_major",
    "column_major",    "groupshared",   "in",       "out",      "inout",       "linear",  "centroid",
    "nointerpolation", "noperspective", "sample",   "snorm",    "unorm",       "export"};

}  // namespace

// A variable or a function may be called Texture or Matrix.
std::optional<Type> Parser::typeAt(std::size_t ahead) const {
  const Token& token = peek(ahead);
  if (!token.isWord()) return std::nullopt;
  if (token.is("unsigned") || token.is("signed")) return vectorOf(Base::Int);
  if (!peek(ahead + 1).isWord() && (findValue(token.text) || program_.functions.contains(token.text)))
    return std::nullopt;
  for (std::size_t level = program_.scopes.size(); level-- > 0;) {
    const Scope& scope = program_.scopes[level];
    if (const auto found = scope.types.find(token.text); found != scope.types.end()) return found->second;
  }
  return builtInType(token.text);
}

// So may one be called line or sample.
bool Parser::isModifier(std::size_t ahead) const {
  return peek(ahead + 1).isWord() && std::ranges::find(kModifierWords, peek(ahead).text) != std::end(kModifierWords);
}

bool Parser::startsDeclaration() const {
  return isModifier(0) || peek().is("struct") || ((peek(1).isWord() || peek(1).is("<")) && typeAt(0));
}

bool Parser::startsCast() const {
  constexpr std::size_t kLongestType = 16;  // tokens
  std::size_t ahead = 1;
  while (ahead < kLongestType && isModifier(ahead)) ++ahead;
  if (!peek().is("(") || !typeAt(ahead++)) return false;
  ahead += peek(ahead).isWord();  // unsigned int
  if (peek(ahead).is("<")) {
    while (ahead < kLongestType && !peek(ahead).is(">")) ++ahead;
    ++ahead;
  }
  return peek(ahead).is(")") || peek(ahead).is("[");
}

Parser::Modifiers Parser::modifiers() {
  Modifiers given;
  while (isModifier(0)) {
    const Token& token = take();
    const auto place = std::ranges::find(kModifierWords, token.text) - std::begin(kModifierWords);
    if (place < static_cast<int>(Primitive::TriangleAdjacent)) given.primitive = static_cast<Primitive>(place + 1);
    given.isStatic |= token.is("static");
    given.isConst |= token.is("const");
    given.uniform |= token.is("uniform");
    given.in |= token.is("in") || token.is("inout");
    given.out |= token.is("out") || token.is("inout");
    given.rowMajor |= token.is("row_major");
    given.groupShared |= token.is("groupshared");
    if (token.is("centroid") || token.is("nointerpolation") || token.is("noperspective"))
      given.interpolation += token.text + ' ';
  }
  return given;
}

Type Parser::typeSpecifier() {
  const Nesting nesting(*this);
  if (accept("struct")) return structure();
  while (peek(1).is("::")) next_ += 2;
  const std::optional<Type> found = typeAt(0);
  if (!found && peek().isWord() && peek(1).isWord())
    throw Failure{peek().spot, fmt::format(R"(there is no type "{}")", peek().text)};
  if (!found) unexpected("a type");
  const Token& name = take();
  Type type = *found;
  if (name.is("unsigned") || name.is("signed")) {
    if (peek().text.starts_with("int") && builtInType(peek().text)) type = typeSpecifier();
    if (name.is("unsigned")) type = type.withBase(Base::Uint);
  } else if (peek().is("<") && type.base != Base::Struct && !type.isArray()) {
    type = withArguments(std::move(type), name);
  }
  if (type.base == Base::Stream && !type.structure) unexpected("the stream's type of vertex");
  if (peek(1).isWord()) accept("const");
  return type;
}

Type Parser::withArguments(Type type, const Token& name) {
  expect("<");
  modifiers();
  const Type element = typeSpecifier();
  std::vector<int> sizes;
  while (accept(",")) sizes.push_back(static_cast<int>(wholeConstant(binaryFrom(9), 1, type.isNumeric() ? 4 : 1024)));
  closeAngle();

  const bool flat = element.isNumeric() && !element.matrix;
  if (type.isNumeric()) {
    if (!element.isScalar() || sizes.size() != (type.matrix ? 2 : 1))
      throw Failure{name.spot, "expected vector<float, 4> or matrix<float, 4, 4>, or the like"};
    return type.matrix ? matrixOf(element.base, sizes[0], sizes[1]) : vectorOf(element.base, sizes[0]);
  }
  if (type.base == Base::Stream && element.base == Base::Struct && !element.isArray()) {
    type.structure = element.structure;
  } else if ((type.base == Base::Texture || type.base == Base::Buffer) && flat) {
    type.element = element.base;
    type.columns = element.columns;
  } else {
    type = {.base = Base::Other};
  }
  return type;
}

Type Parser::structure() {
  if (peek().isWord() && !peek(1).is("{") && !peek(1).is(":")) return typeSpecifier();
  const Spot spot = peek().spot;
  Structure made{.name = peek().isWord() ? take().text : "unnamed"};
  if (accept(":")) {
    if (const Type parent = typeSpecifier(); parent.base == Base::Struct) made.members = parent.structure->members;
  }
  for (expect("{"); !accept("}");) {
    if (!accept(";")) memberDeclaration(made.members);
  }
  return defineStructure(std::move(made), spot);
}

void Parser::memberDeclaration(std::vector<Member>& members) {
  const Modifiers given = modifiers();
  const Type type = typeSpecifier();
  if (peek(1).is("(")) {  // a method, which is refused if it is called
    while (!peek().is("{") && !peek().is(";") && peek().kind != TokenKind::End) take();
    if (!accept(";")) skipBrackets();
    return;
  }
  do {
    Declarator declared = declarator(type);
    requireStorable(declared);
    if (std::ranges::find(members, declared.member.name, &Member::name) != members.end())
      throw Failure{declared.spot, fmt::format(R"("{}" is already a member)", declared.member.name)};
    if (members.size() == kMaxMembers)
      throw Failure{declared.spot, fmt::format("a struct is limited to {} members", kMaxMembers)};
    declared.member.interpolation = given.interpolation;
    members.push_back(std::move(declared.member));
  } while (accept(","));
  expect(";");
}

Type Parser::defineStructure(Structure made, Spot spot) {
  std::string text = made.members.empty() ? "int none; " : "";
  for (const Member& member : made.members) {
    const Type& type = member.type;
    made.numbers += type.numbers();
    made.registers += type.registers();
    made.weight += type.weight();
    made.depth = std::max(made.depth, type.structure ? type.structure->depth + 1 : 1);
    made.holdsResources |= type.holdsResources();
    text += fmt::format("{}; ", declaration(type, memberName(member)));
  }
  program_.at = spot;
  program_.charge(text.size());
  if (made.depth > kMaxTypeDepth)
    program_.refuse(fmt::format("structs nest deeper than the limit of {}", kMaxTypeDepth));
  made.symbol = program_.add({.kind = SymbolKind::Type, .name = made.name, .spot = spot});
  program_.symbols.back().text = fmt::format("struct {} {{ {}}};", program_.nameOf(made.symbol), text);
  Type type{.base = Base::Struct, .structure = std::make_shared<const Structure>(std::move(made))};
  checkSize(type);
  return program_.scopes.back().types[type.structure->name] = type;
}

void Parser::typeDefinition() {
  modifiers();
  const Type type = typeSpecifier();
  do {
    const Declarator declared = declarator(type);
    if (declared.member.type.elements() == 0) requireStorable(declared);
    program_.scopes.back().types[declared.member.name] = declared.member.type;
  } while (accept(","));
  expect(";");
}

Type Parser::withLengths(Type type) {
  for (std::ptrdiff_t level = 0; peek().is("["); ++level) {
    const Spot spot = take().spot;
    const std::uint32_t length = level == 0 && peek().is("]") ? 0 : wholeConstant(assignment(), 1, kMaxNumbersInAType);
    expect("]");
    type.lengths.insert(type.lengths.begin() + level, length);
    program_.at = spot;
    checkSize(type);
  }
  return type;
}

void Parser::checkSize(const Type& type) const {
  std::uint64_t weight = type.base == Base::Struct ? type.structure->weight : std::uint64_t{type.rows} * type.columns;
  for (const std::uint32_t length : type.lengths)
    weight = std::min(weight * std::max(length, 1u), kMaxNumbersInAType + 1);
  if (weight > kMaxNumbersInAType) program_.refuse(fmt::format("a type is limited to {} numbers", kMaxNumbersInAType));
  if (type.lengths.size() > 4) program_.refuse("an array is limited to 4 dimensions");
  if (type.isResource() && (type.lengths.size() > 1 || type.elements() > kMaxResourcesInAnArray))
    program_.refuse(
        fmt::format("an array of textures or samplers is limited to one dimension of {}", kMaxResourcesInAnArray));
}

void Parser::requireStorable(const Declarator& declared) const {
  const Type& type = declared.member.type;
  if (type.elements() == 0)
    throw Failure{declared.spot, fmt::format(R"(the array "{}" needs a length)", declared.member.name)};
  if (type.base > Base::Float && type.base != Base::Struct && !type.isResource()) {
    throw Failure{declared.spot, fmt::format(R"("{}" cannot be a {} here)", declared.member.name, type.name()),
                  type.base >= Base::Buffer};
  }
}

std::uint32_t Parser::wholeConstant(const Value& value, std::uint32_t least, std::uint32_t most) const {
  if (value.numbers.size() != 1) program_.refuse("expected a constant number");
  if (!(value.numbers[0] >= least && value.numbers[0] <= most))
    program_.refuse(fmt::format("expected a number from {} to {}, not {}", least, most, value.numbers[0]));
  return static_cast<std::uint32_t>(value.numbers[0]);
}

Parser::Declarator Parser::declarator(const Type& type) {
  const Token& name = word("a name");
  Declarator declared{.member = {name.text, withLengths(type)}, .spot = name.spot};
  while (peek().is(":") || peek().is("<")) {
    if (!accept(":")) {
      declared.annotations = annotations();
      continue;
    }
    const Token& label = word("a semantic");
    if (!peek().is("(")) {
      declared.member.semantic = inCapitals(label.text);
      continue;
    }
    skipBrackets();
    const std::string& place = tokens_[next_ - 2].text;  // register(s2), or register(ps, s2)
    int slot = 0;
    if (label.is("register") && std::from_chars(place.data() + 1, place.data() + place.size(), slot).ec == std::errc())
      declared.slot = slot;
  }
  program_.at = name.spot;
  return declared;
}

// Annotations are for tools, so one that cannot be understood is left out with a warning.
Annotations Parser::annotations() {
  const Nesting nesting(*this);
  Annotations all;
  for (expect("<"); !peek().text.starts_with('>');) {
    if (accept(";")) continue;
    modifiers();
    Annotation annotation{.type = typeSpecifier()};
    annotation.name = word("the name of an annotation").text;
    annotation.type = withLengths(annotation.type);
    expect("=");
    const std::size_t first = next_;
    try {
      Values items;
      if (peek().is("{")) listItems(items);
      if (next_ == first) items.push_back(binaryFrom(9));
      for (const Value& item : items) {
        if (item.type.base == Base::String) annotation.text += item.text;
        annotation.numbers.insert(annotation.numbers.end(), item.numbers.begin(), item.numbers.end());
      }
      if (annotation.numbers.size() == 1 && annotation.type.isNumeric())
        annotation.numbers.resize(annotation.type.numbers(), items[0].numbers.empty() ? 0 : items[0].numbers[0]);
      annotation.numbers = roundedTo(annotation.type, std::move(annotation.numbers));
      all.push_back(std::move(annotation));
    } catch (const Failure& failure) {
      if (program_.exhausted()) throw;
      program_.charge((next_ - first) * sizeof(Token));
      warnAt(failure.spot, failure.cause + "; the annotation is left out");
      next_ = first;
      skipToSemicolon();
    }
    if (!peek().text.starts_with('>')) expect(";");
  }
  closeAngle();
  return all;
}

}  // namespace tercet::detail::fx
