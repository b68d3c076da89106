#include "effects/fx/macros.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

namespace tercet::detail::fx {
namespace {

constexpr std::size_t kMaxExpandedBytes = 1 << 21;
constexpr std::size_t kBytesForAToken = 4;  // beside its text
constexpr int kMaxArgumentNesting = 64;

Token popped(Tokens& pending) {
  Token token = std::move(pending.back());
  pending.pop_back();
  return token;
}

Token quotedTokens(const Tokens& tokens, Spot spot) {
  std::string text = "\"";
  for (const Token& token : tokens) {
    if (token.spaced && text.size() > 1) text += ' ';
    for (const char c : token.text) text.append(c == '"' ? "\\" : "").push_back(c);
  }
  return {TokenKind::String, text + '"', spot};
}

// What does not make one token stays two, as Microsoft's preprocessor allows.
void paste(Tokens& tokens, const Token& right) {
  const std::string text = tokens.back().text + right.text;
  const Tokens joined = text.starts_with('/') ? Tokens() : readTokens(text, 0);
  if (joined.size() != 1) return tokens.push_back(right);
  tokens.back() = {joined[0].kind, text, tokens.back().spot, tokens.back().spaced};
}

}  // namespace

void Macros::define(std::span<const Token> tokens) {
  Macro macro;
  std::size_t next = 1;
  if (tokens.size() > 1 && tokens[1].is("(") && !tokens[1].spaced) {
    macro.takesArguments = true;
    for (next = 2; next < tokens.size() && !tokens[next].is(")"); ++next) {
      const Token& token = tokens[next];
      if (token.is(",")) continue;
      macro.variadic = token.is("...");
      if (!token.isWord() && !macro.variadic) throw Failure{token.spot, "expected the name of a macro's parameter"};
      macro.parameters.emplace(macro.variadic ? "__VA_ARGS__" : token.text, macro.parameters.size());
    }
    if (next++ == tokens.size()) throw Failure{tokens[1].spot, "this bracket is never closed"};
  }
  macro.body.assign(tokens.begin() + static_cast<std::ptrdiff_t>(next), tokens.end());
  macros_[tokens[0].text] = std::move(macro);
}

Tokens Macros::expand(Tokens pending, int depth) {
  Tokens done;
  std::reverse(pending.begin(), pending.end());
  while (hasNext(pending)) {
    Token token = popped(pending);
    if (token.is("__LINE__")) token = {TokenKind::Number, std::to_string(token.spot.line), token.spot};
    const auto found = token.isWord() && !token.spent ? macros_.find(token.text) : macros_.end();
    Macro* macro = found == macros_.end() ? nullptr : &found->second;
    token.spent |= macro && macro->active;
    if (!macro || token.spent || (macro->takesArguments && !(hasNext(pending) && pending.back().is("(")))) {
      done.push_back(std::move(token));
      continue;
    }
    if (depth > kMaxArgumentNesting) {
      throw Failure{token.spot, fmt::format("macros nest deeper than the limit of {}", kMaxArgumentNesting)};
    }
    const Arguments arguments = macro->takesArguments ? popArguments(token, *macro, pending) : Arguments();
    Tokens body = substitute(token, *macro, arguments, depth);
    macro->active = true;
    pending.push_back({TokenKind::End, std::move(token.text)});
    pending.insert(pending.end(), std::make_move_iterator(body.rbegin()), std::make_move_iterator(body.rend()));
  }
  return done;
}

// An End token names the macro whose body has just been read.
bool Macros::hasNext(Tokens& pending) {
  while (!pending.empty() && pending.back().kind == TokenKind::End) macros_[popped(pending).text].active = false;
  return !pending.empty();
}

Macros::Arguments Macros::popArguments(const Token& name, const Macro& macro, Tokens& pending) {
  const std::size_t wanted = macro.parameters.size();
  Arguments arguments(1);
  pending.pop_back();
  for (int depth = 1;;) {
    if (!hasNext(pending)) throw Failure{name.spot, fmt::format("the arguments of {} are never closed", name.text)};
    Token token = popped(pending);
    charge(name, 0);
    depth += token.is("(") - token.is(")");
    if (depth == 0) break;
    if (depth == 1 && token.is(",") && !(macro.variadic && arguments.size() == wanted)) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(std::move(token));
    }
  }
  if (arguments.size() != wanted && !macro.variadic && !(wanted == 0 && arguments[0].empty())) {
    throw Failure{name.spot,
                  fmt::format("the macro {} takes {} arguments, not {}", name.text, wanted, arguments.size())};
  }
  charge(name, wanted);
  arguments.resize(wanted);
  return arguments;
}

Tokens Macros::substitute(const Token& name, const Macro& macro, const Arguments& arguments, int depth) {
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  Tokens result;
  bool pasting = false, leftIsEmpty = true;
  for (std::size_t i = 0; i < macro.body.size(); ++i) {
    charge(name, 0);
    if (macro.body[i].is("##")) {
      pasting = true;
      continue;
    }
    const bool last = i + 1 == macro.body.size();
    const bool quoting = macro.body[i].is("#") && !last && macro.parameters.contains(macro.body[i + 1].text);
    i += quoting;

    Token own = macro.body[i];
    own.spot = name.spot;
    std::span<const Token> pieces(&own, 1);
    if (const auto parameter = macro.parameters.find(own.text); parameter != macro.parameters.end()) {
      const std::size_t which = parameter->second;
      if (quoting) {
        own = quotedTokens(arguments[which], name.spot);
      } else if (pasting || (!last && macro.body[i + 1].is("##"))) {
        pieces = arguments[which];
      } else {
        pieces = expanded[which] ? *expanded[which] : expanded[which].emplace(expand(arguments[which], depth + 1));
      }
    }

    bool joins = pasting && !leftIsEmpty;
    leftIsEmpty = pieces.empty() && !joins;
    pasting = false;
    for (const Token& piece : pieces) {
      std::exchange(joins, false) ? paste(result, piece) : result.push_back(piece);
      charge(name, result.back().text.size());
    }
  }
  charge(name, 0);
  return result;
}

void Macros::charge(const Token& name, std::size_t bytes) {
  spent_ += bytes + kBytesForAToken;
  if (spent_ > kMaxExpandedBytes) throw Failure{name.spot, "macros expand past the limit of 2 MiB"};
}

}  // namespace tercet::detail::fx
