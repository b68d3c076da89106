#include "effects/binding/name_words.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/text.h"

namespace tercet::detail {
namespace {

enum class LetterSort : std::uint8_t { Small, Capital, Digit, Mark };

LetterSort sortOfLetter(char letter) {
  if (letter >= 'a' && letter <= 'z') return LetterSort::Small;
  if (letter >= 'A' && letter <= 'Z') return LetterSort::Capital;
  return letter >= '0' && letter <= '9' ? LetterSort::Digit : LetterSort::Mark;
}

// In small letters. A capital that small letters follow begins a word.
std::vector<std::string> wordsOfName(std::string_view name) {
  std::vector<std::string> words;
  LetterSort before = LetterSort::Mark;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const LetterSort sort = sortOfLetter(name[i]);
    const bool heads =
        sort == LetterSort::Capital && i + 1 < name.size() && sortOfLetter(name[i + 1]) == LetterSort::Small;
    const bool goesOn = !heads && (sort == before || (sort == LetterSort::Small && before == LetterSort::Capital));
    if (sort != LetterSort::Mark) (goesOn ? words.back() : words.emplace_back()) += foldCase(name[i]);
    before = sort;
  }
  return words;
}

template <class Fits>
bool anyChoice(std::string_view choices, const Fits& fits) {
  while (!choices.empty()) {
    const std::size_t end = std::min(choices.find(' '), choices.size());
    if (fits(choices.substr(0, end))) return true;
    choices.remove_prefix(std::min(end + 1, choices.size()));
  }
  return false;
}

}  // namespace

PlainName PlainName::of(std::string_view name) {
  // RenderMonkey puts the effect's, pass's and shader's names before a variable that two shaders declare.
  constexpr std::string_view kExported = "_Shader_";
  if (const std::size_t at = name.rfind(kExported); at != std::string_view::npos)
    name.remove_prefix(at + kExported.size());

  const std::vector<std::string> words = wordsOfName(name);
  const auto isNumber = [](const std::string& word) { return sortOfLetter(word[0]) == LetterSort::Digit; };
  std::size_t first = 0;
  while (first + 1 < words.size() &&
         (isNumber(words[first]) || isOneOfWords(words[first], "g m s u c f v t x b p a fv gm gv gf in vec tx cb")))
    ++first;
  PlainName plain;
  for (std::size_t i = first; i < words.size(); ++i) {
    if (!isNumber(words[i])) {
      plain.letters += words[i];
    } else if (!plain.number) {
      std::from_chars(words[i].data(), words[i].data() + words[i].size(), plain.number.emplace());
    }
  }
  return plain;
}

bool takePrefix(std::string_view& text, std::string_view choices) {
  return anyChoice(choices, [&](std::string_view choice) {
    if (!text.starts_with(choice)) return false;
    text.remove_prefix(choice.size());
    return true;
  });
}

bool takeSuffix(std::string_view& text, std::string_view choices) {
  return anyChoice(choices, [&](std::string_view choice) {
    if (!text.ends_with(choice)) return false;
    text.remove_suffix(choice.size());
    return true;
  });
}

bool isOneOfWords(std::string_view text, std::string_view choices) {
  return anyChoice(choices, [&](std::string_view choice) { return text == choice; });
}

bool holdsOneOfWords(std::string_view text, std::string_view choices) {
  return anyChoice(choices, [&](std::string_view choice) { return text.find(choice) != std::string_view::npos; });
}

}  // namespace tercet::detail
