#include "effects/fx/parser.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace tercet::detail::fx {
namespace {

constexpr int kMaxNesting = 128;
constexpr std::size_t kMaxWarnings = 100;
constexpr std::size_t kMaxShownLength = 60;

bool opens(const Token& token) { return token.is("(") || token.is("[") || token.is("{"); }
bool closes(const Token& token) { return token.is(")") || token.is("]") || token.is("}"); }

}  // namespace

Parser::Nesting::Nesting(Parser& parser) : depth_(parser.depth_) {
  if (depth_ == kMaxNesting)
    throw Failure{parser.peek().spot, fmt::format("code nests deeper than the limit of {}", kMaxNesting)};
  ++depth_;
}

Parser::Parser(Program& program, Tokens tokens, EffectFile* file)
    : program_(program), file_(file), tokens_(std::move(tokens)) {}

std::vector<TechniqueDraft> Parser::declarations() {
  while (peek().kind != TokenKind::End) topLevel();
  return std::move(techniques_);
}

Value Parser::wholeExpression() {
  Value value = expression();
  if (peek().kind != TokenKind::End) unexpected("an operator");
  return value;
}

bool Parser::condition() { return convert(program_, wholeExpression(), vectorOf(Base::Bool)).numbers == Numbers{1}; }

std::string Parser::procedure() {
  const Spot spot = peek().spot;
  result_ = Type();
  program_.scopes.emplace_back();
  std::string body;
  while (peek().kind != TokenKind::End) body += statement();
  program_.scopes.pop_back();
  const std::size_t symbol = program_.add({.name = "glue", .spot = spot});
  program_.symbols[symbol].text = fmt::format("void {}() {{ {} }}", program_.nameOf(symbol), body);
  return mark(Mark::Name, symbol) + "(); ";
}

const Token& Parser::peek(std::size_t ahead) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }

const Token& Parser::take() {
  const Token& token = peek();
  next_ += token.kind != TokenKind::End;
  return token;
}

bool Parser::accept(std::string_view text) {
  const bool found = peek().is(text);
  next_ += found;
  return found;
}

bool Parser::acceptKeyword(std::string_view word) { return sameIgnoringCase(peek().text, word) && accept(peek().text); }

void Parser::expect(std::string_view text) {
  if (accept(text)) return;

  // A missing semicolon belongs at the end of its own line.
  if (text == ";" && next_ > 0 && tokens_[next_ - 1].spot.line != peek().spot.line) {
    Spot after = tokens_[next_ - 1].spot;
    after.column += static_cast<int>(tokens_[next_ - 1].text.size());
    throw Failure{after, R"(expected ";")"};
  }
  unexpected(fmt::format(R"("{}")", text));
}

// It may be the first half of >> or >=.
void Parser::closeAngle() {
  if (peek().text.size() < 2 || peek().text[0] != '>') return expect(">");
  tokens_[next_].text.erase(0, 1);
  ++tokens_[next_].spot.column;
}

const Token& Parser::word(std::string_view what) {
  if (!peek().isWord()) unexpected(what);
  return take();
}

void Parser::skipBrackets() {
  const Token& first = peek();
  if (!opens(first)) unexpected("a bracket");
  const std::string_view partner = first.is("{") ? "}" : first.is("(") ? ")" : "]";
  int depth = 0;
  do {
    if (peek().kind == TokenKind::End) throw Failure{first.spot, "this bracket is never closed"};
    depth += peek().is(first.text) - peek().is(partner);
    take();
  } while (depth > 0);
}

void Parser::skipToSemicolon() {
  while (!peek().is(";") && !closes(peek()) && peek().kind != TokenKind::End)
    opens(peek()) ? skipBrackets() : void(take());
}

void Parser::unexpected(std::string_view wanted) const {
  const Token& found = peek();
  if (found.kind == TokenKind::End) throw Failure{found.spot, fmt::format("expected {} before the end", wanted)};
  throw Failure{found.spot, fmt::format(R"(expected {}, not "{}")", wanted, found.text.substr(0, kMaxShownLength))};
}

void Parser::warnAt(Spot spot, std::string cause) {
  if (file_ && file_->warnings.size() < kMaxWarnings)
    file_->warnings.push_back(program_.placeOf(spot).error(std::move(cause)));
}

const Value* Parser::findValue(const std::string& name) const {
  for (std::size_t level = program_.scopes.size(); level-- > 0;) {
    const Scope& scope = program_.scopes[level];
    if (const auto found = scope.values.find(name); found != scope.values.end()) return &found->second;
  }
  return nullptr;
}

std::string Parser::localName(const std::string& name) {
  return fmt::format("{}_l{}", name.substr(0, kMaxShownLength), program_.locals++);
}

}  // namespace tercet::detail::fx
