#include <fmt/core.h>

#include "core/text.h"
#include "effects/fx/parser.h"

namespace tercet::detail::fx {
namespace {

constexpr std::uint32_t kMaxEmittedVertices = 1024;
constexpr int kMaxElses = 256;  // in one chain, along which glslang recurses

// A name alone does nothing, and a string or a texture has no text that could stand alone.
std::string forItsEffects(const Value& value) {
  return value.type.base == Base::String || value.type.isResource() || value.fixed ? "" : value.text;
}

}  // namespace

// [unroll], [branch] and the like are hints, and the driver makes its own choices.
int Parser::attributes() {
  int maxVertices = 0;
  while (peek().is("[")) {
    if (!sameIgnoringCase(peek(1).text, "maxvertexcount")) {
      skipBrackets();
      continue;
    }
    next_ += 2;
    maxVertices = static_cast<int>(wholeConstant(primary(), 1, kMaxEmittedVertices));
    expect("]");
  }
  return maxVertices;
}

std::string Parser::block() {
  std::string text = "{ ";
  program_.scopes.emplace_back();
  for (expect("{"); !accept("}");) text += statement();
  program_.scopes.pop_back();
  return text + "} ";
}

std::string Parser::statement() {
  const Nesting nesting(*this);
  attributes();
  const Token& first = peek();
  program_.at = first.spot;
  std::string text = program_.markSpot(first.spot);
  text += statementAt(first);
  program_.charge(text.size());
  return text;
}

std::string Parser::statementAt(const Token& first) {
  if (first.is("{")) return block();
  if (accept(";")) return "";
  if (accept("if")) return ifStatement();
  if (accept("for")) return forStatement();
  if (accept("switch")) return switchStatement();
  if (accept("return")) return returnStatement();
  if (accept("while")) {
    const std::string head = "while " + test();
    return head + innerStatement();
  }
  if (accept("typedef")) {
    typeDefinition();
    return "";
  }
  if (sameIgnoringCase(first.text, "asm") && peek(1).is("{")) program_.lack("assembly is not supported");
  if (startsDeclaration()) return localDeclaration();
  if (first.isWord() && peek(1).isWord() && !first.is("do") && !first.is("else") && !first.is("case") &&
      !findValue(first.text))
    typeSpecifier();

  std::string text;
  if (accept("do")) {
    text = "do " + innerStatement();
    expect("while");
    text += "while " + test();
  } else if (accept("break") || accept("continue") || accept("discard")) {
    text = first.text;
  } else {
    text = forItsEffects(expression());
  }
  expect(";");
  return text + "; ";
}

std::string Parser::innerStatement() {
  if (peek().is("{")) return statement();
  program_.scopes.emplace_back();
  const std::string text = statement();
  program_.scopes.pop_back();
  return fmt::format("{{ {} }} ", text);
}

// Of a vector, the first component counts.
std::string Parser::test() {
  expect("(");
  const Value value = convert(program_, expression(), vectorOf(Base::Bool));
  expect(")");
  return fmt::format("({}) ", value.text);
}

std::string Parser::ifStatement() {
  std::string text;
  for (int elses = 0; elses <= kMaxElses; ++elses) {
    text.append("if ").append(test());
    text += innerStatement();
    if (!accept("else")) return text;
    text += "else ";
    attributes();
    if (!accept("if")) return text + innerStatement();
  }
  program_.refuse(fmt::format("an if is limited to {} else branches", kMaxElses));
}

// As in Microsoft's compiler, a counter lives on after its loop.
std::string Parser::forStatement() {
  expect("(");
  std::string text = statement() + "for (; ";
  if (!peek().is(";")) text += convert(program_, expression(), vectorOf(Base::Bool)).text;
  expect(";");
  text += "; ";
  if (!peek().is(")")) text += forItsEffects(expression());
  expect(")");
  return text + ") " + innerStatement();
}

std::string Parser::switchStatement() {
  const Type whole = vectorOf(Base::Int);
  expect("(");
  std::string text = fmt::format("switch ({}) {{ ", convert(program_, expression(), whole).text);
  expect(")");
  expect("{");
  if (!peek().is("case") && !peek().is("default")) unexpected(R"("case")");
  program_.scopes.emplace_back();
  while (!accept("}")) {
    text += program_.markSpot(peek().spot);
    if (accept("case")) {
      const Value label = convert(program_, binaryFrom(1), whole);
      if (label.numbers.empty()) program_.refuse("a case needs a constant");
      text += fmt::format("case {}: ", literal(whole, label.numbers));
    } else if (accept("default")) {
      text += "default: ";
    } else {
      text += statement();
      continue;
    }
    expect(":");
  }
  program_.scopes.pop_back();
  return text + "break; } ";
}

std::string Parser::returnStatement() {
  const Type result = result_.value_or(Type());
  if (accept(";")) {
    if (result.base != Base::Void) program_.refuse(fmt::format("this function must return a {}", result.name()));
    return "return; ";
  }
  const Spot spot = peek().spot;
  const Value value = expression();
  program_.at = spot;
  const std::string text = convert(program_, value, result).text;
  expect(";");
  return result.base == Base::Void ? text + "; return; " : fmt::format("return {}; ", text);
}

std::string Parser::localDeclaration() {
  const Modifiers given = modifiers();
  const Type type = typeSpecifier();
  std::string text;
  if (accept(";")) return text;
  do {
    text += localVariable(given, declarator(type));
  } while (accept(","));
  expect(";");
  return text;
}

// One with no initialiser starts as zero, so that what it gives does not depend on the driver.
std::string Parser::localVariable(const Modifiers& given, Declarator declared) {
  Type& type = declared.member.type;
  const auto bind = [&](const Value& value) { program_.scopes.back().values[declared.member.name] = value; };
  if (!peek().is("=") || type.elements() > 0) requireStorable(declared);
  const std::optional<Value> first = accept("=") ? std::optional(initialiser(type)) : std::nullopt;
  requireStorable(declared);

  if (first && type.isResource()) {
    Value alias = *first;
    alias.writable = false;
    bind(alias);
    return "";
  }
  if (first ? first->fixed && (given.isStatic || given.isConst) : given.isStatic) {
    bind(staticVariable(given, declared, first));
    return "";
  }
  const std::string name = localName(declared.member.name);
  Value local = named(type, name);
  const std::string rest = first ? fmt::format(" = {}; ", first->text) : "; " + zeroed(program_, local);
  local.writable = !given.isConst;
  if (given.isConst && first) local.numbers = first->numbers;
  bind(local);
  return declaration(type, name) + rest;
}

}  // namespace tercet::detail::fx
