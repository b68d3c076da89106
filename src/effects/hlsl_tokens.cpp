#include "effects/hlsl_tokens.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <span>
#include <utility>

namespace tercet::detail {
namespace {

using Tokens = std::vector<HlslToken>;

constexpr std::size_t kMaxExpandedBytes = 1 << 20;
constexpr int kMaxArgumentNesting = 64;

bool isWordLetter(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

std::size_t tokenLength(std::string_view text) {
  const auto through = [&](std::size_t found, std::size_t more) { return std::min(found, text.size() - more) + more; };
  if (text.starts_with("/*")) return through(text.find("*/", 2), 2);
  if (text.starts_with("//")) return through(text.find('\n'), 0);
  if (text.starts_with("##") || text.starts_with("\\\n")) return 2;
  if (text[0] == '"') {
    const std::size_t end = through(text.find_first_of("\"\n", 1), 0);
    return text.substr(end).starts_with('"') ? end + 1 : end;
  }
  return std::max<std::size_t>(1,
                               static_cast<std::size_t>(std::ranges::find_if_not(text, isWordLetter) - text.begin()));
}

// Splits it at the line ends that would end a directive.
std::vector<Tokens> readLines(std::string_view source) {
  std::vector<Tokens> lines(1);
  for (int line = 1; !source.empty();) {
    const std::string_view text = source.substr(0, tokenLength(source));
    source.remove_prefix(text.size());
    const bool blank = std::isspace(static_cast<unsigned char>(text[0])) || text[0] == '\\' || text.starts_with("//") ||
                       text.starts_with("/*");
    Tokens& tokens = lines.back();
    // Only a bracket that touches a macro's name opens its parameters, so a space there is kept.
    const bool afterMacroName = tokens.size() == 3 && tokens[0].text == "#" && tokens[1].text == "define";
    if (!blank || afterMacroName) tokens.push_back({blank ? " " : std::string(text), line});
    if (text == "\n" && !tokens.empty()) lines.emplace_back();
    line += static_cast<int>(std::ranges::count(text, '\n'));
  }
  return lines;
}

class MacroExpander {
 public:
  // From the tokens after "#define".
  void define(std::span<const HlslToken> tokens) {
    Macro& macro = macros_[tokens[0].text];
    Definition& definition = macro.definitions.emplace_back();
    std::size_t next = 2;
    if (tokens.size() > 1 && tokens[1].text == "(") {
      macro.takesArguments = true;
      for (; next < tokens.size() && tokens[next].text != ")"; ++next) {
        if (tokens[next].text != ",") definition.parameters.emplace(tokens[next].text, definition.parameters.size());
      }
      ++next;
    }
    if (next < tokens.size()) definition.body.assign(tokens.begin() + static_cast<std::ptrdiff_t>(next), tokens.end());
  }

  Tokens expand(Tokens pending, int depth = 0) {
    Tokens done;
    if (depth > kMaxArgumentNesting) spent_ = kMaxExpandedBytes + 1;
    std::ranges::reverse(pending);
    while (!exhausted() && peek(pending)) {
      HlslToken token = pop(pending);
      const auto found = macros_.find(token.text);
      Macro* macro = found == macros_.end() || found->second.active ? nullptr : &found->second;
      if (!macro || (macro->takesArguments && !(peek(pending) && pending.back().text == "("))) {
        done.push_back(std::move(token));
        continue;
      }
      line_ = token.line;
      const Tokens body = substitute(*macro, macro->takesArguments ? popArguments(pending) : Arguments{}, depth);
      macro->active = true;
      pending.push_back({std::move(token.text), kEndOfMacro});
      pending.insert(pending.end(), body.rbegin(), body.rend());
    }
    return done;
  }

  bool exhausted() const { return spent_ > kMaxExpandedBytes; }
  int line() const { return line_; }

 private:
  using Arguments = std::vector<Tokens>;
  struct Definition {
    std::map<std::string, std::size_t> parameters;
    Tokens body;
  };
  struct Macro {
    std::vector<Definition> definitions;
    bool takesArguments = false;
    bool active = false;  // a macro is not expanded within itself
  };

  // In place of a line, on a token that names the macro whose body has just been read.
  static constexpr int kEndOfMacro = -1;

  static HlslToken pop(Tokens& pending) {
    HlslToken token = std::move(pending.back());
    pending.pop_back();
    return token;
  }

  bool peek(Tokens& pending) {
    while (!pending.empty() && pending.back().line == kEndOfMacro) macros_[pop(pending).text].active = false;
    return !pending.empty();
  }

  Arguments popArguments(Tokens& pending) {
    Arguments arguments(1);
    pending.pop_back();
    for (int depth = 1; peek(pending);) {
      HlslToken token = pop(pending);
      depth += (token.text == "(") - (token.text == ")");
      if (depth == 0) break;
      if (depth == 1 && token.text == ",") {
        arguments.emplace_back();
      } else {
        arguments.back().push_back(std::move(token));
      }
    }
    return arguments;
  }

  Tokens substitute(const Macro& macro, Arguments arguments, int depth) {
    for (Tokens& argument : arguments) argument = expand(std::move(argument), depth + 1);
    Tokens result;
    spent_ += macro.definitions.size();
    for (const Definition& definition : macro.definitions) {
      for (const HlslToken& token : definition.body) {
        if (++spent_ > kMaxExpandedBytes) return {};
        const auto parameter = definition.parameters.find(token.text);
        if (parameter == definition.parameters.end()) {
          append(result, token.text);
        } else if (parameter->second < arguments.size()) {
          for (const HlslToken& given : arguments[parameter->second]) append(result, given.text);
        }
      }
    }
    return result;
  }

  void append(Tokens& tokens, const std::string& text) {
    spent_ += text.size();
    if (tokens.size() < 2 || tokens.back().text != "##") return tokens.push_back({text, line_});
    tokens.pop_back();
    tokens.back().text += text;
  }

  std::map<std::string, Macro> macros_;
  std::size_t spent_ = 0;
  int line_ = 0;  // of the latest use of a macro
};

}  // namespace

Result<Tokens> expandHlsl(const std::string& name, std::string_view source) {
  MacroExpander macros;
  Tokens code, expanded;
  const auto flush = [&] { std::ranges::move(macros.expand(std::exchange(code, {})), std::back_inserter(expanded)); };
  for (Tokens& line : readLines(source)) {
    if (line.empty() || line[0].text != "#") {
      std::ranges::move(line, std::back_inserter(code));
    } else if (line.size() > 2 && (line[1].text == "define" || line[1].text == "undef") && line[2].text == "noise") {
      return Error{name, "a macro cannot be named noise", line[0].line};  // the compiler's guard is such a macro
    } else if (line.size() > 2 && line[1].text == "define") {
      flush();
      macros.define(std::span(line).subspan(2));
    } else {
      macros.expand(std::move(line));  // an #if can explode too
    }
  }
  flush();
  if (!macros.exhausted()) return expanded;
  return Error{name, "macros expand past the limit of 1 MiB, or nest deeper than 64", macros.line()};
}

}  // namespace tercet::detail
