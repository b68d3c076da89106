#include <fmt/core.h>
#include <tercet/reflect/class.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <memory>
#include <unordered_map>

#include "core/text.h"
#include "reflect/wrong_names.h"

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

namespace tercet {
namespace detail {
namespace {

// Written only before main(), in an order that nothing below depends on.
constinit const ClassEntry* lastClassEntry = nullptr;
constinit std::atomic<bool> classListClosed = false;

constexpr std::string_view kBuiltInPrefix = "tercet.";

std::string sourceName(const std::type_info& type) {
#if __has_include(<cxxabi.h>)
  const std::unique_ptr<char, decltype(&std::free)> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                         std::free);
  if (name) return name.get();
#endif
  return type.name();
}

// "game::SpikeTrap<int>" gives "spike_trap".
std::string levelName(const std::string& inSource) {
  const std::string qualified = inSource.substr(0, inSource.find('<'));
  const std::string_view bare = std::string_view(qualified).substr(qualified.find_last_of(": ") + 1);
  const auto isCapital = [&](std::size_t i) { return foldCase(bare[i]) != bare[i]; };
  std::string name;
  for (std::size_t i = 0; i < bare.size(); ++i) {
    const bool startsWord = i > 0 && isCapital(i) && (!isCapital(i - 1) || (i + 1 < bare.size() && !isCapital(i + 1)));
    if (startsWord && bare[i - 1] != '_') name += '_';
    name += foldCase(bare[i]);
  }
  return name;
}

}  // namespace

ClassEntry::ClassEntry(const Lineage& classLineage, const Factory& classFactory, void (*declareClass)(ClassBuilder&),
                       bool isBuiltIn) noexcept
    : lineage(classLineage),
      factory(classFactory),
      declare(declareClass),
      builtIn(isBuiltIn),
      next(std::exchange(lastClassEntry, this)) {
  if (classListClosed) {
    fail(fmt::format("{} was declared after reflection was first used, which must not be before main()",
                     sourceName(*lineage.type)));
  }
}

// What the listed classes declare. It is worked out at its first use, and never changes.
class ClassRegistry {
 public:
  static const ClassRegistry& get() {
    static const ClassRegistry registry;
    return registry;
  }

  std::span<const ClassView* const> byName() const { return byName_; }

  const ClassView& classOf(const Spatial& object) const {
    if (const auto found = byType_.find(&typeid(object)); found != byType_.end()) return *found->second;
    const auto includes = [&](const ClassView& view) { return view.lineage_->includes(&object); };
    return *std::find_if(views_.rbegin(), views_.rend(), includes);
  }

  Result<const ClassView*> find(std::string_view name) const {
    const ClassView* found = nullptr;
    for (const ClassView* view : byName_) {
      if (!answersTo(*view, name)) continue;
      if (found) {
        return Error{.cause = fmt::format("two classes are named \"{}\": {} and {}", name,
                                          sourceName(*found->lineage_->type), sourceName(*view->lineage_->type))};
      }
      found = view;
    }
    if (found) return found;
    std::vector<std::string> names;
    for (const ClassView* view : byName_) {
      if (view->spawnable()) names.push_back(view->name());
    }
    return Error{.cause = hasNo("this program", "class", "classes", name, names)};
  }

 private:
  struct Relation {
    const ClassEntry* entry;
    std::vector<const ClassEntry*> ancestors{};
  };

  ClassRegistry() {
    classListClosed = true;
    for (const Relation& relation : basesFirst(distinctEntries())) declare(relation);
    renameHiddenBuiltIns();
    for (const ClassView& view : views_) byName_.push_back(&view);
    std::ranges::stable_sort(byName_, {}, &ClassView::name);
  }

  // A built-in class is listed twice: by its reflect(), and by the engine.
  static std::vector<const ClassEntry*> distinctEntries() {
    std::vector<const ClassEntry*> entries;
    for (const ClassEntry* entry = lastClassEntry; entry; entry = entry->next) {
      const auto isSame = [&](const ClassEntry* other) { return *other->lineage.type == *entry->lineage.type; };
      const auto twin = std::ranges::find_if(entries, isSame);
      if (twin == entries.end()) {
        entries.push_back(entry);
      } else if (entry->builtIn) {
        *twin = entry;
      }
    }
    return entries;
  }

  static std::vector<Relation> basesFirst(const std::vector<const ClassEntry*>& entries) {
    std::vector<Relation> relations;
    for (const ClassEntry* entry : entries) {
      Relation& relation = relations.emplace_back(Relation{entry});
      for (const ClassEntry* other : entries) {
        const bool mayBeBase = other != entry && other->factory.info.size <= entry->factory.info.size;
        if (mayBeBase && other->lineage.catches(entry->lineage.throwPointer)) relation.ancestors.push_back(other);
      }
    }
    std::ranges::sort(relations, {}, [](const Relation& relation) {
      return std::pair(relation.ancestors.size(), std::string_view(relation.entry->lineage.type->name()));
    });
    return relations;
  }

  void declare(const Relation& relation) {
    const ClassView* base = nullptr;
    for (const ClassEntry* ancestor : relation.ancestors) {
      const ClassView* view = byType_.at(ancestor->lineage.type);
      if (!base || view->isA(*base)) base = view;
    }
    const ClassEntry& entry = *relation.entry;
    ClassView& view = views_.emplace_back(base ? *base : ClassView());
    view.name_ = levelName(sourceName(*entry.lineage.type));
    view.help_.clear();
    view.builtIn_ = entry.builtIn;
    view.base_ = base;
    view.lineage_ = &entry.lineage;
    view.factory_ = entry.factory;
    byType_.emplace(entry.lineage.type, &view);
    ClassBuilder builder(view);
    entry.declare(builder);
  }

  void renameHiddenBuiltIns() {
    for (ClassView& view : views_) {
      const auto hides = [&](const ClassView& other) {
        return !other.builtIn_ && sameIgnoringCase(other.name_, view.name_);
      };
      if (view.builtIn_ && std::ranges::any_of(views_, hides)) view.name_.insert(0, kBuiltInPrefix);
    }
  }

  static bool answersTo(const ClassView& view, std::string_view name) {
    return sameIgnoringCase(view.name_, name) ||
           (view.builtIn_ && sameIgnoringCase(name.substr(0, kBuiltInPrefix.size()), kBuiltInPrefix) &&
            sameIgnoringCase(name.substr(kBuiltInPrefix.size()), view.name_));
  }

  std::deque<ClassView> views_;  // each after its bases
  std::vector<const ClassView*> byName_;
  std::unordered_map<const std::type_info*, const ClassView*> byType_;
};

}  // namespace detail

std::span<const ClassView* const> allClasses() { return detail::ClassRegistry::get().byName(); }
Result<const ClassView*> findClass(std::string_view name) { return detail::ClassRegistry::get().find(name); }
const ClassView& classOf(const Spatial& object) { return detail::ClassRegistry::get().classOf(object); }

}  // namespace tercet
