#include "effects/fx/preprocessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <span>
#include <utility>

#include "core/files.h"
#include "core/text.h"
#include "effects/fx/macros.h"
#include "effects/fx/parser.h"

namespace tercet::detail::fx {
namespace {

constexpr std::size_t kMaxSourceBytes = 2 << 20;  // of a file
constexpr std::size_t kMaxTotalBytes = 8 << 20;   // of all, as often as each is included
constexpr std::size_t kMaxIncludeDepth = 32;
constexpr int kMaxIncludes = 2000;
constexpr const char* kTooLong = "is longer than the limit of 2 MiB";

using Line = std::span<const Token>;

std::string spelled(Line tokens) {
  std::string text;
  for (const Token& token : tokens) text.append(token.spaced && !text.empty() ? " " : "").append(token.text);
  return text;
}

// Microsoft's preprocessor drops the arguments of a name that is no macro.
Tokens withNamesAsZero(const Tokens& line) {
  Tokens tokens;
  int depth = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Token& token = line[i];
    if (depth > 0 || (i > 0 && token.is("(") && line[i - 1].isWord())) {
      depth += token.is("(") - token.is(")");
    } else {
      tokens.push_back(token.isWord() ? Token{TokenKind::Number, token.is("true") ? "1" : "0", token.spot} : token);
    }
  }
  return tokens;
}

void noteOnce(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

class Preprocessor {
 public:
  Preprocessor(const ReadOptions& options, std::vector<std::string>& fileNames, FilesRead& read)
      : options_(options), fileNames_(fileNames), read_(read) {}

  Tokens run(const SourceText& source, bool builtIn) {
    const Spot start{numberOf(source.name)};
    for (const auto& [name, value] : options_.macros) {
      Tokens tokens = readTokens(fmt::format("{} {}", name, value), start.file);
      if (tokens.empty() || !tokens[0].isWord()) throw Failure{start, fmt::format(R"("{}" cannot name a macro)", name)};
      macros_.define(tokens);
    }
    readSource(source, builtIn);
    flush();
    done_.push_back({TokenKind::End, "", done_.empty() ? start : done_.back().spot});
    return std::move(done_);
  }

 private:
  struct Branch {
    Spot spot;
    bool live = false;     // its lines are kept
    bool settled = false;  // no later branch can be
    bool last = false;
  };
  struct OpenFile {
    std::string name;
    bool builtIn = false;
    std::vector<Branch> branches{};
  };

  std::uint32_t numberOf(const std::string& name) {
    noteOnce(fileNames_, name);
    return static_cast<std::uint32_t>(std::ranges::find(fileNames_, name) - fileNames_.begin());
  }

  bool live() const { return open_.back().branches.empty() || open_.back().branches.back().live; }

  void readSource(const SourceText& source, bool builtIn) {
    const std::uint32_t file = numberOf(source.name);
    if (source.text.size() > kMaxSourceBytes) throw Failure{{file}, kTooLong};
    Tokens tokens = readTokens(source.text, file);
    open_.push_back({source.name, builtIn});
    for (auto first = tokens.begin(); first != tokens.end();) {
      const auto end = std::find_if(first + 1, tokens.end(), [](const Token& token) { return token.startsLine; });
      if (first->is("#")) {
        obey(Line(first + 1, end));
      } else if (live()) {
        std::move(first, end, std::back_inserter(waiting_));
      }
      first = end;
    }
    if (!open_.back().branches.empty()) throw Failure{open_.back().branches.back().spot, "this #if has no #endif"};
    open_.pop_back();
  }

  // Code waits until a macro changes, so that the arguments of one may hold an #if.
  void flush() {
    Tokens expanded = macros_.expand(std::exchange(waiting_, {}));
    std::move(expanded.begin(), expanded.end(), std::back_inserter(done_));
  }

  void obey(Line line) {
    if (line.empty() || obeyBranch(line[0], line.subspan(1)) || !live()) return;
    const Token& directive = line[0];
    const Line rest = line.subspan(1);
    if (directive.is("define") || directive.is("undef")) {
      const std::string& name = macroName(directive, rest);
      flush();
      directive.is("define") ? macros_.define(rest) : macros_.undefine(name);
    } else if (directive.is("include")) {
      include(directive.spot, includedName(directive, rest));
    } else if (directive.is("error")) {
      throw Failure{directive.spot, "#error " + spelled(rest)};
    } else if (directive.is("pragma")) {
      if (!rest.empty() && rest[0].is("once")) readOnce_.insert(open_.back().name);
    } else if (!directive.is("line") && !directive.is("warning") && directive.kind != TokenKind::Number) {
      throw Failure{directive.spot, fmt::format("#{} is not a directive", directive.text)};
    }
  }

  static const std::string& macroName(const Token& directive, Line rest) {
    if (rest.empty() || !rest[0].isWord()) throw Failure{directive.spot, "expected the name of a macro"};
    return rest[0].text;
  }

  bool obeyBranch(const Token& directive, Line rest) {
    std::vector<Branch>& branches = open_.back().branches;
    if (directive.is("if") || directive.is("ifdef") || directive.is("ifndef")) {
      const bool outer = live();
      const bool taken =
          outer && (directive.is("if") ? holds(directive, rest)
                                       : macros_.has(macroName(directive, rest)) == directive.is("ifdef"));
      branches.push_back({directive.spot, taken, taken || !outer});
      return true;
    }
    if (!directive.is("elif") && !directive.is("else") && !directive.is("endif")) return false;
    if (branches.empty() || (branches.back().last && !directive.is("endif"))) {
      throw Failure{directive.spot, fmt::format("this #{} has no #if", directive.text)};
    }
    if (directive.is("endif")) {
      branches.pop_back();
      return true;
    }
    Branch& branch = branches.back();
    branch.last = directive.is("else");
    branch.live = !branch.settled && (branch.last || holds(directive, rest));
    branch.settled |= branch.live;
    return true;
  }

  Tokens withDefinedAnswered(Line line) const {
    Tokens tokens;
    for (std::size_t i = 0; i < line.size(); ++i) {
      tokens.push_back(line[i]);
      if (!line[i].is("defined")) continue;
      const bool bracketed = i + 1 < line.size() && line[i + 1].is("(");
      const bool known = macros_.has(macroName(line[i], line.subspan(i + (bracketed ? 2 : 1))));
      tokens.back() = {TokenKind::Number, known ? "1" : "0", line[i].spot};
      i += bracketed ? 3 : 1;
    }
    return tokens;
  }

  bool holds(const Token& directive, Line condition) {
    Tokens tokens = withNamesAsZero(withDefinedAnswered(macros_.expand(withDefinedAnswered(condition))));
    tokens.push_back({TokenKind::End, "", directive.spot});
    return Parser(scratch_, std::move(tokens)).condition();
  }

  std::string includedName(const Token& directive, Line rest) {
    Tokens tokens(rest.begin(), rest.end());
    if (!tokens.empty() && tokens[0].isWord()) tokens = macros_.expand(std::move(tokens));
    const std::string text = spelled(tokens);
    const std::size_t end = text.find(text.starts_with('<') ? '>' : '"', 1);
    if (end == text.npos || (text[0] != '<' && text[0] != '"')) {
      throw Failure{directive.spot, "expected the name of a file, in quotes"};
    }
    return text.substr(1, end - 1);
  }

  // Like Microsoft's compiler, it looks beside each of the files that are open.
  Result<SourceText> findOnDisk(const std::string& written) const {
    const auto beside = [&](const std::string& includer) {
      return options_.include ? options_.include(includer, written)
                              : readInclude(includer, written, options_.includeFolders);
    };
    Result<SourceText> nearest = beside(open_.back().name);
    for (std::size_t i = open_.size() - 1; !nearest && i-- > 0;) {
      if (Result<SourceText> found = beside(open_[i].name)) return found;
    }
    return nearest;
  }

  void include(Spot spot, const std::string& written) {
    if (++includes_ > kMaxIncludes) throw Failure{spot, fmt::format("passes the limit of {} includes", kMaxIncludes)};
    const Result<SourceText> found = open_.back().builtIn ? Error{written, "is not built in"} : findOnDisk(written);
    if (found) {
      noteOnce(read_.files, found.value().name);
      return enter(spot, found.value(), false);
    }
    const std::optional<std::string> text = options_.builtIn ? options_.builtIn(written) : std::nullopt;
    if (!text) throw Failure{spot, fmt::format(R"(cannot include "{}": {})", written, found.error().cause)};
    noteOnce(read_.builtIns, folded(written));
    enter(spot, {folded(written), *text}, true);
  }

  void enter(Spot spot, const SourceText& source, bool builtIn) {
    if (readOnce_.contains(source.name)) return;
    if (open_.size() == kMaxIncludeDepth) {
      const bool cycle = std::ranges::find(open_, source.name, &OpenFile::name) != open_.end();
      throw Failure{spot, cycle ? fmt::format(R"(an include cycle: "{}" includes itself)", source.name)
                                : fmt::format("includes nest deeper than the limit of {}", kMaxIncludeDepth)};
    }
    if (bytes_ += source.text.size(); bytes_ > kMaxTotalBytes) throw Failure{spot, "includes pass the limit of 8 MiB"};
    readSource(source, builtIn);
  }

  const ReadOptions& options_;
  std::vector<std::string>& fileNames_;
  FilesRead& read_;
  Macros macros_;
  Program scratch_;  // for conditions
  std::vector<OpenFile> open_;
  std::set<std::string> readOnce_;
  Tokens waiting_, done_;
  std::size_t bytes_ = 0;
  int includes_ = 0;
};

}  // namespace

Tokens preprocess(const SourceText& source, bool builtIn, const ReadOptions& options,
                  std::vector<std::string>& fileNames, FilesRead& read) {
  return Preprocessor(options, fileNames, read).run(source, builtIn);
}

Result<SourceText> readInclude(const std::string& includer, const std::string& written,
                               const std::vector<std::filesystem::path>& folders) {
  Result<std::filesystem::path> found = findFile(fromUtf8(includer).parent_path(), written);
  for (const std::filesystem::path& folder : folders) {
    if (found) break;
    if (Result<std::filesystem::path> there = findFile(folder, written)) found = std::move(there);
  }
  if (!found) return found.error();

  const std::string name = toUtf8(found.value().lexically_normal());
  std::error_code unknown;
  if (std::filesystem::file_size(found.value(), unknown) > 2 * kMaxSourceBytes && !unknown)
    return Error{name, kTooLong};
  const Result<std::vector<std::byte>> bytes = readFile(found.value());
  if (!bytes) return bytes.error();
  Result<std::string> text = decodeText(bytes.value(), name);
  if (!text) return text.error();
  return SourceText{name, std::move(text).value()};
}

}  // namespace tercet::detail::fx
