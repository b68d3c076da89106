#include "debugger/scene/tree_search.h"

#include <tercet/reflect/class_view.h>

#include <algorithm>
#include <typeinfo>

#include "core/text.h"
#include "debugger/scene/slots.h"
#include "debugger/widgets.h"

namespace tercet::detail {
namespace {

// An object with no name is listed under its shape or its model, so that is what it is looked for by.
std::string_view nameAt(const SceneGraph& graph, std::uint32_t slot) {
  const std::string_view name = graph.names.name(slot);
  const MeshPtr& mesh = rendererAt(graph, slot).mesh;
  return name.empty() && mesh ? ui::kindOf(*mesh) : name;
}

bool takePrefix(std::string& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.erase(0, prefix.size());
  return true;
}

}  // namespace

void TreeSearch::setQuery(std::string_view query) {
  *this = {};
  while (!(query = trimmed(query)).empty()) {
    Word word{folded(query.substr(0, query.find(' ')))};
    query.remove_prefix(word.text.size());
    word.inName = !takePrefix(word.text, "class:");
    word.inClass = !word.inName || !takePrefix(word.text, "name:");
    if (!word.text.empty()) words_.push_back(std::move(word));
  }
}

void TreeSearch::lookAtClassOf(const Spatial& object) {
  for (Word& word : words_) {
    word.classHasIt = false;
    for (const ClassView* view = &classOf(object); view && word.inClass; view = word.inName ? nullptr : view->base())
      word.classHasIt |= ui::mentions(view->name(), word.text);
  }
}

void TreeSearch::advance(const SceneGraph& graph) {
  const std::type_info* lastType = nullptr;
  for (const std::uint32_t end = std::min(next_ + kSlotsInAFrame, graph.slotCount()); next_ < end; ++next_) {
    if (!graph.alive(next_)) continue;
    Spatial& object = *graph.object(next_);
    if (std::exchange(lastType, &typeid(object)) != &typeid(object)) lookAtClassOf(object);
    const std::string_view name = nameAt(graph, next_);
    const auto matches = [&](const Word& word) {
      return word.classHasIt || (word.inName && ui::mentions(name, word.text));
    };
    if (std::all_of(words_.begin(), words_.end(), matches) && foundCount_++ < kMostResults)
      found_.emplace_back(&object);
  }
  progress_ = static_cast<float>(next_) / static_cast<float>(graph.slotCount());
  if (next_ < graph.slotCount()) return;
  results_.swap(found_);
  found_.clear();
  matchCount_ = std::exchange(foundCount_, 0);
  next_ = 1;
  complete_ = true;
}

}  // namespace tercet::detail
