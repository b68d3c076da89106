#include <fmt/core.h>

#include <algorithm>

#include "core/shader_code.h"
#include "core/text.h"
#include "effects/fx/parser.h"

namespace tercet::detail::fx {
namespace {

constexpr std::size_t kMaxParameters = 64;

std::optional<std::uint32_t> engineSlot(std::string_view name) {
  const EngineResource* found = std::ranges::find(kEngineResources, name, &EngineResource::name);
  return found == std::end(kEngineResources) ? std::nullopt : std::optional(found->slot);
}

// Using it raises `cause`.
Value unusable(std::string cause) { return {{.base = Base::Other}, std::move(cause)}; }

Value addGlobal(Program& program, const Member& member, Spot spot) {
  const std::size_t symbol =
      program.add({.kind = SymbolKind::Global, .name = member.name, .spot = spot, .type = member.type});
  Value value = named(member.type, mark(Mark::Name, symbol));
  value.root = symbol;
  program.symbols[symbol].text =
      declaration(member.type, program.nameOf(symbol), member.type.isResource() ? "" : "static ") + ';';
  program.charge(program.symbols[symbol].text.size());
  return value;
}

}  // namespace

void Parser::topLevel() {
  const Nesting nesting(*this);
  program_.at = peek().spot;
  if (accept(";") || effectObject()) return;
  if (acceptKeyword("technique") || acceptKeyword("technique10") || acceptKeyword("technique11")) return technique();
  if (accept("cbuffer") || accept("tbuffer")) return group(true);
  if (accept("namespace") || acceptKeyword("fxgroup")) return group(false);
  if (accept("typedef")) return typeDefinition();
  if (accept("interface") || accept("class")) {
    program_.scopes.back().types[word("a name").text] = {.base = Base::Other};
    while (!peek().is("{") && peek().kind != TokenKind::End) take();
    return skipBrackets();
  }

  const int maxVertices = attributes();
  const Modifiers given = modifiers();
  if (effectObject()) return;
  if (accept("cbuffer")) return group(true);
  const Type type = typeSpecifier();
  if (accept(";")) return;
  if (peek(1).is("::")) {  // the body of a method
    while (!peek().is("{") && peek().kind != TokenKind::End) take();
    return skipBrackets();
  }
  if (peek(1).is("(")) return function(type, maxVertices);
  do {
    globalVariable(given, declarator(type));
  } while (accept(","));
  expect(";");
}

// What a cbuffer, a namespace or an fxgroup holds is declared as if it stood alone.
void Parser::group(bool ofConstants) {
  if (!peek().is("{")) {
    const Token& name = peek();
    declarator({});
    if (const std::optional<std::uint32_t> slot = engineSlot(name.text); slot && ofConstants)
      return engineConstants(name, *slot);
  }
  for (expect("{"); !accept("}");) topLevel();
}

// The engine fills these as C++ lays them out, so they stay as they are written.
void Parser::engineConstants(const Token& name, std::uint32_t slot) {
  const std::size_t symbol = program_.add({.kind = SymbolKind::Global, .name = name.text, .spot = name.spot});
  std::string members;
  for (expect("{"); !accept("}"); expect(";")) {
    const Modifiers given = modifiers();
    const Type type = typeSpecifier();
    do {
      const Declarator declared = declarator(type);
      const Member& member = declared.member;
      requireStorable(declared);
      if (member.type.holdsResources()) program_.refuse("a cbuffer can hold only numbers");
      const std::string spelled = fmt::format("{}_c{}", member.name, symbol);
      members += fmt::format("{}; ", declaration(member.type, spelled, given.rowMajor ? "row_major " : ""));
      const Value value{member.type, mark(Mark::Needs, symbol) + spelled};
      program_.scopes.back().values[member.name] = program_.engineValues.try_emplace(member.name, value).first->second;
    } while (accept(","));
  }
  program_.symbols[symbol].text = fmt::format("cbuffer {} : register(b{}) {{ {}}};", name.text, slot, members);
}

void Parser::globalVariable(const Modifiers& given, Declarator declared) {
  const std::string name = declared.member.name;
  Type& type = declared.member.type;
  if (program_.scopes.back().values.contains(name)) program_.refuse(fmt::format(R"("{}" is already declared)", name));

  Value value;
  if (type.base == Base::String) {
    Values items;
    if (accept("=")) peek().is("{") ? listItems(items) : items.push_back(assignment());
    value = {{.base = Base::String}, !items.empty() && items[0].type.base == Base::String ? items[0].text : ""};
    type = value.type;
    if (file_ && !given.isStatic) addVariable(declared).text = value.text;
  } else if (type.isResource() || (type.base == Base::Buffer && engineSlot(name) && !type.isArray())) {
    value = resourceVariable(std::move(declared));
  } else if (type.base >= Base::Buffer || given.groupShared || (type.base == Base::Struct && type.holdsResources())) {
    skipToSemicolon();
    value = unusable(fmt::format(R"("{}" is not supported: an effect can have no structured or writable buffers, )"
                                 "interfaces, shared memory, or global structs of textures",
                                 name));
  } else {
    if (type.base == Base::Void) requireStorable(declared);
    const std::optional<Value> first = accept("=") ? std::optional(initialiser(type)) : std::nullopt;
    requireStorable(declared);
    const bool computed = first && first->numbers.empty();
    if (computed && !given.isStatic)
      warnAt(declared.spot,
             fmt::format(R"(the default of "{}" is worked out by the shader, so it cannot be set)", name));
    value = given.isStatic || computed || !file_ ? staticVariable(given, declared, first)
                                                 : numericVariable(declared, first);
  }
  program_.scopes.back().values[name] = std::move(value);
}

Value Parser::staticVariable(const Modifiers& given, const Declarator& declared, const std::optional<Value>& first) {
  const bool isConstant = given.isConst && first && first->fixed;
  if (isConstant && first->type.isNumeric()) return *first;

  Value value = addGlobal(program_, declared.member, declared.spot);
  const std::size_t symbol = program_.symbols.size() - 1;
  if (isConstant) {
    program_.symbols[symbol].text =
        fmt::format("{} = {};", declaration(value.type, program_.nameOf(symbol), "static const "),
                    literal(value.type, first->numbers));
  } else {
    const std::string start = first ? initialised(value, *first) : zeroed(program_, value);
    program_.symbols[symbol].start = program_.markSpot(declared.spot) + start;
  }
  if (first) value.numbers = first->numbers;
  value.fixed = isConstant;
  value.writable = !given.isConst;
  return value;
}

Variable& Parser::addVariable(const Declarator& declared) {
  const Member& member = declared.member;
  program_.charge(member.type.numbers() * sizeof(double));
  return file_->variables.emplace_back(Variable{.name = member.name,
                                                .type = member.type,
                                                .semantic = member.semantic,
                                                .annotations = declared.annotations,
                                                .value = Numbers(member.type.numbers()),
                                                .slot = declared.slot,
                                                .place = program_.placeOf(declared.spot)});
}

// Even a const one is a parameter of the effect, and Direct3D 9 lets a shader write to its own copy.
Value Parser::numericVariable(const Declarator& declared, const std::optional<Value>& first) {
  Value value = addGlobal(program_, declared.member, declared.spot);
  program_.symbols.back().variable = file_->variables.size();
  Variable& variable = addVariable(declared);
  variable.hasDefault = first.has_value();
  if (first) variable.value = first->numbers;
  if (first || value.type.isNumeric()) value.numbers = variable.value;
  return value;
}

Value Parser::resourceVariable(Declarator declared) {
  Member& member = declared.member;
  if (peek().is("=") && findValue(peek(1).text)) {  // another name for one
    take();
    return initialiser(member.type);
  }
  std::vector<Sampler> samplers;
  if (member.type.base == Base::Sampler) {
    samplers = samplerStates(member.type);
  } else if (peek().is("=")) {
    skipToSemicolon();  // NULL
  }
  if (member.type.base != Base::Buffer) requireStorable(declared);

  const std::optional<std::uint32_t> slot = engineSlot(member.name);
  const bool ofEngine = slot || (member.type.base == Base::Sampler && member.name.starts_with("tercet"));
  if (ofEngine && program_.engineValues.contains(member.name)) return program_.engineValues[member.name];

  Value value = addGlobal(program_, member, declared.spot);
  value.writable = false;
  Symbol& symbol = program_.symbols.back();
  symbol.slot = slot;
  if (member.type.base == Base::Buffer) {
    symbol.text = fmt::format("StructuredBuffer<{}> {} : register(t{});",
                              spell(vectorOf(member.type.element, member.type.columns)),
                              program_.nameOf(program_.symbols.size() - 1), slot.value_or(0));
  }
  if (ofEngine) {
    program_.engineValues[member.name] = value;
  } else if (file_) {
    symbol.variable = file_->variables.size();
    addVariable(declared).samplers = std::move(samplers);
  }
  return value;
}

Parameter Parser::parameter() {
  attributes();
  const Modifiers given = modifiers();
  const Type type = typeSpecifier();
  Declarator declared =
      peek().isWord() ? declarator(type) : Declarator{.member = {"unnamed", withLengths(type)}, .spot = peek().spot};
  const bool stream = type.base == Base::Stream;
  const Type& whole = declared.member.type;
  if (whole.elements() == 0 || type.base == Base::Void || (stream && whole.isArray())) requireStorable(declared);
  Parameter made{declared.member, given.in || !given.out || stream, given.out || stream,
                 given.uniform || type.isResource(), given.primitive};
  made.member.interpolation = given.interpolation + modifiers().interpolation;
  made.spot = declared.spot;
  if (!accept("=")) return made;

  Value fallback = initialiser(declared.member.type);
  if (fallback.text.starts_with('{'))
    fallback = throughHelper(program_, {}, [&](const Values&, std::string&) { return fallback; });
  made.fallback = fallback;
  return made;
}

void Parser::function(const Type& result, int maxVertices) {
  const Token& name = word("the name of a function");
  Function made{.result = {name.text, result}, .maxVertices = maxVertices};
  expect("(");
  if (peek(1).is(")")) accept("void");
  while (!accept(")")) {
    if (!made.parameters.empty() && !accept(",")) unexpected(R"x("," or ")")x");
    if (made.parameters.size() == kMaxParameters)
      program_.refuse(fmt::format("a function is limited to {} parameters", kMaxParameters));
    for (std::size_t ahead = 0; peek(ahead + 1).isWord() && peek(ahead).isWord(); ++ahead)
      made.signature += peek(ahead).text;
    made.parameters.push_back(parameter());
  }
  if (accept(":")) made.result.semantic = declarator({}).member.name;
  if (peek().is("<")) annotations();

  Function& declared = declareFunction(name, made);
  if (accept(";")) return;
  const Symbol& symbol = program_.symbols[declared.symbol];
  if (!symbol.text.empty() || symbol.failure) {
    if (declared.signature == made.signature)
      throw Failure{name.spot, fmt::format(R"("{}" is already defined)", name.text)};
    return skipBrackets();  // the same again for half
  }
  made.symbol = declared.symbol;
  for (std::size_t i = 0; i < made.parameters.size(); ++i) {
    if (!made.parameters[i].fallback) made.parameters[i].fallback = declared.parameters[i].fallback;
  }
  declared = made;
  functionBody(made);
}

Function& Parser::declareFunction(const Token& name, const Function& function) {
  const auto sameType = [](const Parameter& a, const Parameter& b) {
    return a.member.type == b.member.type && a.out == b.out;
  };
  std::vector<Function>& overloads = program_.functions[name.text];
  program_.at = name.spot;
  program_.charge(overloads.size() * (function.parameters.size() + 1) * sizeof(double));
  for (Function& other : overloads) {
    if (!std::ranges::equal(other.parameters, function.parameters, sameType)) continue;
    if (other.result.type == function.result.type) return other;
    program_.refuse(fmt::format(R"("{}" is already declared with another result)", name.text));
  }
  overloads.push_back(function);
  overloads.back().symbol = program_.add({.name = name.text, .spot = name.spot});
  return overloads.back();
}

// A mistake is kept until a shader reaches the function, since files hold code for stages that the engine lacks.
void Parser::functionBody(const Function& function) {
  const std::size_t first = next_, scopes = program_.scopes.size();
  if (!peek().is("{")) unexpected(R"("{" or ";")");
  try {
    const Spot spot = program_.symbols[function.symbol].spot;
    if (function.result.type.base != Base::Void) requireStorable({function.result, spot});
    if (function.result.type.isResource()) throw Failure{spot, "a function cannot return a texture or a sampler", true};
    result_ = function.result.type;
    program_.scopes.emplace_back();
    std::string list, start;
    for (const Parameter& parameter : function.parameters) {
      const Type& type = parameter.member.type;
      if (type.base != Base::Stream) requireStorable({parameter.member, parameter.spot});
      const std::string name = localName(parameter.member.name);
      const Value& value = program_.scopes.back().values[parameter.member.name] = named(type, name);
      if (!parameter.in) start += zeroed(program_, value);
      list.append(list.empty() ? "" : ", ")
          .append(declaration(type, name,
                              !parameter.out ? ""
                              : parameter.in ? "inout "
                                             : "out ",
                              ", "));
    }
    const std::string body = block();
    program_.symbols[function.symbol].text =
        fmt::format("{}{} {{ {}{}{} }}", program_.markSpot(spot),
                    functionHead(program_, function.result.type, program_.nameOf(function.symbol), list), start, body,
                    program_.markSpot(spot));
  } catch (const Failure& failure) {
    if (program_.exhausted() || peek().kind == TokenKind::End) throw;
    program_.symbols[function.symbol].failure = failure;
    next_ = first;
    try {
      skipBrackets();
    } catch (const Failure&) {
      throw Failure(failure);  // nearer to the missing brace
    }
  }
  program_.scopes.resize(scopes);
  result_.reset();
}

}  // namespace tercet::detail::fx
