#include "import/gltf/extras.h"

namespace tercet::detail {
namespace {

// Where the text that opens at `at` closes.
std::size_t closingQuote(std::string_view json, std::size_t at) {
  for (++at; json[at] != '"'; ++at) {
    if (json[at] == '\\') ++at;
  }
  return at;
}

}  // namespace

// The root is at depth 1, its lists at 2, their entries at 3, and what those hold at 4.
GltfExtras findExtras(std::string_view json, bool countLines) {
  GltfExtras found;
  std::map<int, Extras>* list = nullptr;
  std::string_view lastText;  // just before a bracket, it is the bracket's key
  std::size_t start = 0;
  int depth = 0, index = 0, line = 1, startLine = 0;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char c = json[at];
    if (c == '"') {
      const std::size_t first = at + 1;
      at = closingQuote(json, at);
      lastText = json.substr(first, at - first);
    } else if (c == '{' || c == '[') {
      if (++depth == 2) {
        list = lastText == "nodes" ? &found.ofNodes : lastText == "scenes" ? &found.ofScenes : nullptr;
        index = 0;
      } else if (depth == 4 && list && c == '{' && lastText == "extras") {
        start = at;
        startLine = countLines ? line : 0;
      }
    } else if (c == '}' || c == ']') {
      if (depth-- != 4 || start == 0 || !list) continue;
      (*list)[index] = {std::string(json.substr(start, at + 1 - start)), startLine};
      start = 0;
    } else if (c == ',' && depth == 2) {
      ++index;
    } else if (c == '\n') {
      ++line;
    }
  }
  return found;
}

}  // namespace tercet::detail
