// The players' own bindings as text. docs/input.md has the format.
#include <fmt/core.h>

#include <algorithm>

#include "core/files.h"
#include "core/text.h"
#include "reflect/wrong_names.h"
#include "world/actions/action_table.h"
#include "world/actions/key_names.h"
#include "world/world_state.h"

namespace tercet {
namespace detail {
namespace {

constexpr std::string_view kBindingsHeading = "tercet bindings", kBindingsVersion = "1";
constexpr std::size_t kMostBindingsBytes = 1 << 18, kMostActionsInFile = 1000;

std::vector<std::string_view> piecesOfBindingsText(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    pieces.push_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return pieces;
}

std::vector<std::string_view> wordsOfBindingsText(std::string_view text) {
  std::vector<std::string_view> words = piecesOfBindingsText(text, " \t");
  std::erase(words, std::string_view());
  return words;
}

std::string quotedFromBindings(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return text.size() <= kLongest ? fmt::format(R"("{}")", printable(text)) : "that long word";
}

// Each step returns why the line is refused, or nothing.
class BindingsReader {
 public:
  BindingsReader(const ActionTable& table, std::string file) : actions_(table.entries), file_(std::move(file)) {
    std::erase_if(actions_, [](const ActionEntry& action) { return action.size == 0; });
    for (ActionEntry& action : actions_) {
      action.chosen = {};
      names_.push_back(action.name);
    }
  }

  Result<std::vector<ActionEntry>> read(std::string text) {
    // A line that was copied from a web page may have no-break spaces.
    for (std::size_t at = 0; (at = text.find("\xc2\xa0", at)) != std::string::npos;) text.replace(at, 2, "  ");
    for (const std::string_view whole : piecesOfBindingsText(text, "\n")) {
      ++line_;
      const std::string_view line = trimmed(whole.substr(0, whole.find('#')));
      if (line.empty()) continue;
      std::string cause = !std::exchange(begun_, true) ? readHeading(line)
                          : line[0] == '['             ? readPlayer(line)
                                                       : readAction(line);
      if (!cause.empty()) return Error{file_, std::move(cause), line_};
    }
    if (!begun_) return Error{file_, "is empty"};
    for (const Error& warning : warnings_) warn(warning.message());
    return std::move(actions_);
  }

 private:
  static std::string readHeading(std::string_view line) {
    const std::vector<std::string_view> words = wordsOfBindingsText(line);
    if (words.size() != 3 || !sameIgnoringCase(fmt::format("{} {}", words[0], words[1]), kBindingsHeading))
      return fmt::format(R"(a bindings file begins with "{} {}")", kBindingsHeading, kBindingsVersion);
    if (words[2] == kBindingsVersion) return {};
    return fmt::format("its version is {}, and this engine reads version {}", quotedFromBindings(words[2]),
                       kBindingsVersion);
  }

  std::string readPlayer(std::string_view line) {
    const std::vector<std::string_view> words = wordsOfBindingsText(line.substr(1, line.size() - 2));
    if (line.back() != ']' || words.size() != 2 || !sameIgnoringCase(words[0], "player") || words[1].size() != 1 ||
        words[1][0] < '1' || words[1][0] > '0' + kMaxPlayers) {
      return fmt::format(R"(a section is from "[player 1]" to "[player {}]")", kMaxPlayers);
    }
    player_ = static_cast<std::size_t>(words[1][0] - '1');
    return {};
  }

  std::string readAction(std::string_view line) {
    const std::size_t equals = line.find('=');
    const std::string_view name = trimmed(line.substr(0, equals));
    if (equals == std::string_view::npos || !isActionName(name))
      return R"(expected an action and its keys, such as "jump = Space, PadA")";
    auto action =
        std::ranges::find_if(actions_, [&](const ActionEntry& one) { return sameIgnoringCase(one.name, name); });
    if (action == actions_.end()) {
      if (warnings_.size() == kMostActionsInFile)
        return fmt::format("it names more than {} unknown actions", kMostActionsInFile);
      warnings_.push_back({file_,
                           fmt::format("this game has no action {}, so the line does nothing.{}",
                                       quotedFromBindings(name), didYouMean(name, names_)),
                           line_});
      action = actions_.insert(action, ActionEntry{std::string(name)});
    }
    std::optional<KeyBindings>& own = action->chosen[player_];
    if (own) return fmt::format("player {} has {} twice", player_ + 1, quotedFromBindings(name));
    return readBindings(trimmed(line.substr(equals + 1)), *action, own.emplace());
  }

  static std::string readBindings(std::string_view text, const ActionEntry& action, KeyBindings& bindings) {
    if (text.empty()) return {};
    for (const std::string_view piece : piecesOfBindingsText(text, ",")) {
      if (bindings.size() == kMaxBindings) return fmt::format("an action has at most {} bindings", kMaxBindings);
      const std::vector<std::string_view> words = wordsOfBindingsText(piece);
      const auto size = static_cast<int>(words.size());
      const int wanted = action.size != 0 ? action.size : bindings.empty() ? size : bindings[0].size;
      if (wanted != 1 && wanted != 2 && wanted != 4) return fmt::format("a binding is 1, 2 or 4 keys, not {}", size);
      if (size != wanted) {
        return fmt::format("{} is {}, so it takes {} between commas, not {}", quotedFromBindings(action.name),
                           kindOfAction(wanted), wanted == 1 ? "1 key" : fmt::format("{} keys", wanted), size);
      }
      KeyBinding& binding = bindings.emplace_back(Key::None);
      binding.size = size;
      for (std::size_t part = 0; part < words.size(); ++part) {
        const std::optional<Key> key = keyNamed(words[part]);
        if (!key)
          return fmt::format("no key is named {}.{}", quotedFromBindings(words[part]),
                             didYouMean(words[part], allKeyNames()));
        binding.keys[part] = *key;
      }
    }
    return {};
  }

  std::vector<ActionEntry> actions_;
  std::vector<std::string> names_;
  std::vector<Error> warnings_;
  std::string file_;
  std::size_t player_ = 0;
  int line_ = 0;
  bool begun_ = false;
};

std::string bindingsText(const KeyBindings& bindings) {
  std::string text;
  for (const KeyBinding& binding : bindings) {
    if (!text.empty()) text += ',';
    for (int part = 0; part < binding.size; ++part) text += ' ' + keyName(binding.keys[static_cast<std::size_t>(part)]);
  }
  return text;
}

std::string bindingsFileText(const ActionTable& table) {
  std::string text = fmt::format("{} {}\n", kBindingsHeading, kBindingsVersion);
  for (std::size_t player = 0; player < kMaxPlayers; ++player) {
    std::string lines;
    for (const ActionEntry& action : table.entries) {
      if (const std::optional<KeyBindings>& own = action.chosen[player])
        lines += fmt::format("{} ={}\n", action.name, bindingsText(*own));
    }
    if (!lines.empty()) text += fmt::format("\n[player {}]\n{}", player + 1, lines);
  }
  return text;
}

Result<std::string> bindingsOnDisk(const std::filesystem::path& file) {
  std::error_code error;
  if (std::filesystem::status(file, error).type() == std::filesystem::file_type::not_found)
    return fmt::format("{} {}", kBindingsHeading, kBindingsVersion);
  if (const std::uintmax_t size = std::filesystem::file_size(file, error); !error && size > kMostBindingsBytes)
    return Error{toUtf8(file), "is too large for a bindings file, which has at most 256 KB"};
  const Result<std::vector<std::byte>> bytes = readFile(file);
  if (!bytes) return bytes.error();
  return decodeText(bytes.value(), toUtf8(file));
}

}  // namespace
}  // namespace detail

Result<void> Actions::load(std::string_view file) {
  // The path goes into the log too, so that a message which the game shows is the same in a replay.
  detail::Outside& outside = table_.state.outside;
  const Result<std::string> path =
      outside.ask([&]() -> Result<std::string> { return detail::toUtf8(outside.pathOf(file)); });
  if (!path) return path.error();
  const Result<std::string> text = outside.ask([&] { return detail::bindingsOnDisk(outside.pathOf(file)); });
  if (!text) return text.error();
  Result<std::vector<detail::ActionEntry>> actions = detail::BindingsReader(table_, path.value()).read(text.value());
  if (!actions) return actions.error();
  table_.entries = std::move(actions).value();
  return {};
}

Result<void> Actions::save(std::string_view file) const {
  return table_.state.outside.write(file, detail::bindingsFileText(table_));
}

}  // namespace tercet
