#include "import/obj/mtl_library.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/files.h"
#include "core/text.h"

namespace tercet::detail {
namespace {

enum class MtlForm : std::uint8_t { Number, Color, Map };

struct MtlKeyword {
  std::string_view written, known;
  MtlForm form;
};

constexpr MtlKeyword kMtlKeywords[] = {
    {"kd", "Kd", MtlForm::Color},       {"ks", "Ks", MtlForm::Color},        {"ka", "Ka", MtlForm::Color},
    {"ke", "Ke", MtlForm::Color},       {"ns", "Ns", MtlForm::Number},       {"d", "d", MtlForm::Number},
    {"tr", "Tr", MtlForm::Number},      {"illum", "illum", MtlForm::Number}, {"pr", "Pr", MtlForm::Number},
    {"pm", "Pm", MtlForm::Number},      {"map_kd", "map_Kd", MtlForm::Map},  {"map_ke", "map_Ke", MtlForm::Map},
    {"map_d", "map_d", MtlForm::Map},   {"map_ns", "map_Ns", MtlForm::Map},  {"map_pr", "map_Pr", MtlForm::Map},
    {"map_pm", "map_Pm", MtlForm::Map}, {"bump", "bump", MtlForm::Map},      {"map_bump", "bump", MtlForm::Map},
    {"norm", "norm", MtlForm::Map},     {"map_kn", "norm", MtlForm::Map},    {"refl", "refl", MtlForm::Map},
    {"map_refl", "refl", MtlForm::Map}};

// Exporters write these for every material, and a metal-and-roughness surface has no place for them.
constexpr std::string_view kUnusedMtlKeywords[] = {"ni", "tf",  "kt",    "km",     "sharpness", "ps",
                                                   "pc", "pcr", "aniso", "anisor", "map_ka",    "map_aat"};

struct MtlOption {
  std::string_view name;
  std::size_t numbers;       // at most; 0 for an option that takes one word
  std::string_view omitted;  // what each number that is left out stands for
};

constexpr MtlOption kMtlOptions[] = {{"-o", 3, "0"},     {"-s", 3, "1"},        {"-t", 3, "0"},      {"-mm", 2, "1"},
                                     {"-bm", 1, "1"},    {"-boost", 1, "1"},    {"-texres", 1, "1"}, {"-clamp", 0, ""},
                                     {"-blendu", 0, ""}, {"-blendv", 0, ""},    {"-imfchan", 0, ""}, {"-type", 0, ""},
                                     {"-cc", 0, ""},     {"-colorspace", 0, ""}};

// Options may come before the file's name or, as Maya writes them, after it. tinyobjloader needs them before it, each
// with all of its numbers.
std::string mtlMapText(const ObjStatement& statement) {
  const std::string_view text = statement.name();
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < text.size(); at = text.find_first_not_of(" \t", at + words.back().size())) {
    words.push_back(text.substr(at, text.find_first_of(" \t", at) - at));
  }

  std::vector<std::string> options;
  std::string_view file;
  for (std::size_t at = 0; at < words.size();) {
    const std::string_view word = words[at++];
    const MtlOption* option = std::ranges::find(kMtlOptions, folded(word), &MtlOption::name);
    if (option == std::end(kMtlOptions) || at == words.size()) {
      file = {file.empty() ? word.data() : file.data(), word.data() + word.size()};
      continue;
    }
    std::vector<std::string> parts = {std::string(option->name)};
    if (option->numbers == 0) parts.push_back(folded(words[at++]));
    while (parts.size() <= option->numbers) {
      parts.emplace_back(at < words.size() && isObjNumber(words[at]) ? words[at++] : option->omitted);
    }
    if (option->name != "-cc") options.push_back(fmt::format("{} ", fmt::join(parts, " ")));
  }
  if (file.size() > 1 && file.front() == '"' && file.back() == '"') file = file.substr(1, file.size() - 2);
  if (file.empty()) statement.reject(fmt::format("\"{}\" names no file", statement.keyword));
  return fmt::format("{}{}", fmt::join(options, ""), file);
}

std::string mtlValueText(const ObjStatement& statement, MtlForm form) {
  if (form == MtlForm::Map) return mtlMapText(statement);
  const std::vector<std::string_view>& words = statement.words;
  statement.expectNumbers(1, form == MtlForm::Color ? 4 : 3);
  if (form == MtlForm::Number) return std::string(words[0]);
  if (words.size() == 1) return fmt::format("{0} {0} {0}", words[0]);
  statement.expectNumbers(3, 4);
  return fmt::format("{} {} {}", words[0], words[1], words[2]);
}

}  // namespace

tinyobj::material_t MtlEntry::values() const {
  std::stringstream text;
  for (const auto& [keyword, value] : statements) text << keyword << ' ' << value << '\n';
  std::map<std::string, int> names;
  std::vector<tinyobj::material_t> materials;
  tinyobj::LoadMtl(&names, &materials, &text, nullptr, nullptr);
  return std::move(materials.front());
}

void MtlLibrary::read(const std::filesystem::path& file) {
  if (!files_.insert(file).second) return;
  const std::string name = toUtf8(file.filename());
  const Result<std::vector<std::byte>> bytes = readFile(file);
  if (!bytes) return warnings_.add(Error{name, bytes.error().cause}.message());
  bytes_.spend(bytes.value().size());
  const Result<std::string> text = decodeText(bytes.value(), name);
  if (!text) return warnings_.add(text.error().message());

  const MtlEntry blank{.folder = file.parent_path(), .fromBlender = text.value().starts_with("# Blender")};
  ObjStatements statements(text.value());
  inEntry_ = false;
  for (bool more = true; more;) {
    try {
      const ObjStatement* statement = statements.next();
      more = statement != nullptr;
      if (more) take(*statement, blank);
    } catch (const Refusal& refusal) {
      if (refusal.line == 0) throw;  // a limit
      warnings_.add(Error{name, refusal.cause + "; the line is left out", refusal.line}.message());
    }
  }
}

void MtlLibrary::take(const ObjStatement& statement, const MtlEntry& blank) {
  if (statement.keyword == "newmtl") {
    inEntry_ = false;
    const std::string name(statement.name());
    entryCount_.spend(1);
    exact_.try_emplace(name, entries_.size());
    folded_.try_emplace(folded(name), entries_.size());
    entries_.emplace_back(blank).name = name;
    inEntry_ = true;
    return;
  }
  if (std::ranges::find(kUnusedMtlKeywords, statement.keyword) != std::end(kUnusedMtlKeywords)) return;
  const MtlKeyword* keyword = std::ranges::find(kMtlKeywords, statement.keyword, &MtlKeyword::written);
  if (keyword == std::end(kMtlKeywords)) {
    return warnings_.add(fmt::format("the MTL statement \"{}\" is left out", excerpt(statement.keyword)));
  }
  if (!inEntry_) statement.reject(fmt::format("\"{}\" comes before any \"newmtl\"", keyword->known));
  std::string value = mtlValueText(statement, keyword->form);
  entries_.back().statements[keyword->known] = std::move(value);
}

const MtlEntry* MtlLibrary::find(const std::string& name) const {
  if (const auto found = exact_.find(name); found != exact_.end()) return &entries_[found->second];
  const auto found = folded_.find(folded(name));
  return found == folded_.end() ? nullptr : &entries_[found->second];
}

}  // namespace tercet::detail
