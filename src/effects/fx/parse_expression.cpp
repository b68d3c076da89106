#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text.h"
#include "effects/fx/parser.h"

namespace tercet::detail::fx {
namespace {

// 0 if it is no binary operator.
int precedenceOf(const Token& token) {
  constexpr std::pair<std::string_view, int> kOperators[] = {
      {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
      {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
  for (const auto& [text, precedence] : kOperators) {
    if (token.kind == TokenKind::Mark && token.text[0] == text[0] && token.is(text)) return precedence;
  }
  return 0;
}

bool isAssignment(const Token& token) {
  return token.kind == TokenKind::Mark && token.text.ends_with('=') && precedenceOf(token) == 0;
}

// Digits that are out of a double's range are too large, unless their exponent is negative.
std::optional<double> readFloat(std::string_view text) {
  if (text.find("#inf") != text.npos) return HUGE_VAL;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view suffix = text.substr(static_cast<std::size_t>(end - text.data()));
  if (error == std::errc::invalid_argument || suffix.size() > 2 || suffix.find_first_not_of("fhl") != text.npos)
    return std::nullopt;
  return error == std::errc() ? number : text.find('-') == text.npos ? HUGE_VAL : 0;
}

}  // namespace

Value Parser::expression() {
  Value value = assignment();
  while (peek().is(",")) {
    program_.at = take().spot;
    const Value next = assignment();
    if (value.type.base > Base::Void || next.type.base == Base::String || next.type.isResource())
      program_.refuse("a comma can join only numbers and calls");
    value = value.fixed ? next : makeValue(program_, next.type, fmt::format("({}, {})", value.text, next.text));
  }
  return value;
}

Value Parser::assignment() {
  const Nesting nesting(*this);
  Value left = binaryFrom(1);
  const Token& operation = peek();
  if (accept("?")) {
    const Value yes = expression();
    expect(":");
    const Value no = assignment();
    program_.at = operation.spot;
    return conditional(program_, left, yes, no);
  }
  if (!isAssignment(operation)) return left;
  take();
  const Value right = assignment();
  program_.at = operation.spot;
  return assign(program_, operation.text, left, right);
}

Value Parser::binaryFrom(int precedence) {
  Value left = prefixed();
  while (precedenceOf(peek()) >= precedence) {
    const Token& operation = take();
    const Value right = binaryFrom(precedenceOf(operation) + 1);
    program_.at = operation.spot;
    left = binary(program_, operation.text, left, right);
  }
  return left;
}

Value Parser::prefixed() {
  const Token& first = peek();
  const bool steps = first.is("++") || first.is("--"), casts = first.is("(") && startsCast();
  if (!casts && !steps && !first.is("-") && !first.is("+") && !first.is("!") && !first.is("~"))
    return postfixed(primary());

  const Nesting nesting(*this);
  take();
  Declarator target{.member = {"a cast"}, .spot = first.spot};
  if (casts) {
    modifiers();
    target.member.type = withLengths(typeSpecifier());
    requireStorable(target);
    expect(")");
  }
  const Value operand = prefixed();
  program_.at = first.spot;
  if (casts) return cast(program_, operand, target.member.type);
  return steps ? stepped(program_, first.text, operand, false) : unary(program_, first.text, operand);
}

Value Parser::postfixed(Value value) {
  for (;;) {
    const Token& first = peek();
    if (accept("[")) {
      const Value index = expression();
      expect("]");
      program_.at = first.spot;
      value = indexed(program_, value, index);
    } else if (accept(".")) {
      const Token& name = word("the name of a member");
      const std::optional<Values> given = peek().is("(") ? std::optional(arguments()) : std::nullopt;
      program_.at = name.spot;
      value = given ? callMethod(program_, value, name.text, *given) : memberOf(program_, value, name.text);
    } else if (accept("++") || accept("--")) {
      program_.at = first.spot;
      value = stepped(program_, first.text, value, true);
    } else {
      return value;
    }
  }
}

Value Parser::primary() {
  program_.at = peek().spot;
  if (peek().kind == TokenKind::Number) return number(take());
  if (peek().kind == TokenKind::String) return stringLiteral();
  if (peek().isWord() || accept("::")) return nameOrCall();
  if (!accept("(")) unexpected("an expression");
  Value value = expression();
  expect(")");
  return value;
}

Value Parser::number(const Token& token) {
  const std::string text = folded(token.text);
  const bool hexadecimal = text.starts_with("0x");
  if (!hexadecimal && text.find_first_of(".efh") != text.npos) {
    if (const std::optional<double> read = readFloat(text)) return constant(program_, vectorOf(Base::Float), {*read});
  } else {
    const int radix = hexadecimal ? 16 : text[0] == '0' && text.find_first_of("89") == text.npos ? 8 : 10;
    std::uint64_t whole = 0;
    const auto [end, error] =
        std::from_chars(text.data() + (hexadecimal ? 2 : 0), text.data() + text.size(), whole, radix);
    const std::string_view suffix(end, text.data() + text.size());
    if (error == std::errc() && suffix.find_first_not_of("ul") == text.npos) {
      const bool isUnsigned = suffix.find('u') != text.npos || whole > INT32_MAX;
      const Base base = whole > UINT32_MAX ? Base::Float : isUnsigned ? Base::Uint : Base::Int;
      return constant(program_, vectorOf(base), {static_cast<double>(whole)});
    }
  }
  program_.refuse(fmt::format("{} is not a number", token.text));
}

// Most backslashes in such files are in paths, so only those before a quote or another backslash are escapes.
Value Parser::stringLiteral() {
  std::string text;
  while (peek().kind == TokenKind::String) {
    const std::string& written = take().text;
    for (std::size_t i = 1; i + 1 < written.size(); ++i) {
      i += written[i] == '\\' && i + 2 < written.size() && (written[i + 1] == '\\' || written[i + 1] == '"');
      text += static_cast<unsigned char>(written[i]) <= kChoice ? ' ' : written[i];
    }
  }
  return makeValue(program_, {.base = Base::String}, std::move(text));
}

Value Parser::nameOrCall() {
  while (peek(1).is("::")) next_ += 2;
  const Token& name = peek();
  if (const std::optional<double> meant = stateWords_.empty() ? std::nullopt : stateWord(stateWords_, name.text)) {
    take();
    return constant(program_, vectorOf(Base::Int), {*meant});
  }
  if ((peek(1).is("(") || peek(1).is("<")) && typeAt(0)) {
    const Type type = typeSpecifier();
    const Values given = arguments();
    program_.at = name.spot;
    return construct(program_, type, given);
  }
  word("a name");
  if (peek().is("(")) {
    const Values given = arguments();
    program_.at = name.spot;
    return callByName(program_, name.text, given);
  }
  if (const Value* value = findValue(name.text)) {
    if (value->type.base == Base::Other) program_.lack(value->text);
    program_.charge(value->numbers.size() * sizeof(double) + value->text.size());
    return *value;
  }
  const std::string lower = folded(name.text);
  if (lower == "true" || lower == "false")
    return constant(program_, vectorOf(Base::Bool), {lower == "true" ? 1.0 : 0.0});
  if (lower == "null") return constant(program_, vectorOf(Base::Int), {0});
  program_.refuse(
      fmt::format(R"("{}" is not {})", name.text, stateWords_.empty() ? "declared" : "a value of this state"));
}

Values Parser::arguments() {
  Values given;
  for (expect("("); !accept(")");) {
    if (!given.empty() && !accept(",")) unexpected(R"x("," or ")")x");
    given.push_back(assignment());
  }
  return given;
}

// Inner braces mean nothing in HLSL.
void Parser::listItems(Values& items) {
  const Nesting nesting(*this);
  for (expect("{"); !accept("}");) {
    peek().is("{") ? listItems(items) : items.push_back(assignment());
    if (!peek().is("}") && !accept(",")) unexpected(R"("," or "}")");
  }
}

Value Parser::initialiser(Type& type) {
  const Spot spot = peek().spot;
  const bool list = peek().is("{");
  Values items;
  list ? listItems(items) : items.push_back(assignment());
  program_.at = spot;
  if (type.elements() == 0) {
    std::uint64_t numbers = 0;
    for (const Value& item : items) numbers += item.type.numbers();
    const std::uint64_t length = type.item().numbers() == 0 ? items.size() : numbers / type.item().numbers();
    type.lengths[0] = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(length, 1, UINT32_MAX));
    checkSize(type);
  }
  if (type.isResource() && list) program_.lack("a list of textures or samplers is not supported");
  return list ? assemble(program_, type, items) : convert(program_, items[0], type);
}

}  // namespace tercet::detail::fx
