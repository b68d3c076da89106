#include "levels/resolver.h"

#include <fmt/core.h>

#include <algorithm>

#include "reflect/connection_rules.h"
#include "reflect/wrong_names.h"
#include "world/world_state.h"

namespace tercet::detail {

Resolver::Resolver(World& world, const Draft& draft) : draft_(draft) {
  std::uint32_t number = 0;
  const Result<const ClassView*> start = findClass("tercet.player_start");
  for (std::uint32_t index = 0; index < draft.objects.size(); ++index) {
    const ObjectPlan& plan = draft.objects[index].plan;
    planned_.add(plan.name, index, plan.objectClass);
    if (index >= draft.reachable) continue;
    present_.add(plan.name, number++, plan.objectClass);
    // The game brings its player after the load, and the class is the game's to choose.
    if (start && plan.objectClass == start.value()) present_.add("player", number++, nullptr);
  }
  const SceneGraph& graph = WorldState::of(world).graph;
  for (std::uint32_t slot = 0; slot < graph.slotCount(); ++slot) {
    const std::string& name = graph.names.name(slot);
    if (!name.empty() && graph.alive(slot)) present_.add(name, number++, &classOf(*graph.object(slot)));
  }
  for (const std::string& name : draft.external) {
    external_.add(name, 0, nullptr);
    if (name.ends_with('*')) externalPrefixes_.emplace_back(name);
  }
  for (NameTable* table : {&planned_, &present_, &external_}) table->sort();
}

Resolver::Receiver Resolver::receiverAt(std::uint32_t index) const {
  const ObjectPlan& plan = draft_.objects[index].plan;
  return {plan.name, plan.objectClass};
}

bool Resolver::isExternal(std::string_view name) {
  return !external_.samples(name).empty() || std::ranges::any_of(externalPrefixes_, [&](std::string_view prefix) {
    return NameTable::matches(prefix, name);
  });
}

void Resolver::noteUnknown(const Written& name) {
  const std::string& text = name.json->text;
  const std::string nearest = present_.suggest(text.substr(text.rfind('/') + 1));
  name.mistake(fmt::format("no object is named {}.{}", inQuotes(text),
                           nearest.empty() ? R"( If the game makes it, list it in "external".)" : nearest));
}

// By a name, or by names with / between them, each somewhere below the last.
void Resolver::findIn(std::string_view path, std::uint32_t begin, std::uint32_t end,
                      std::vector<std::uint32_t>& found) const {
  const std::size_t before = found.size(), slash = path.find('/');
  planned_.find(path, begin, end, found);
  if (found.size() > before || slash == std::string_view::npos) return;
  std::vector<std::uint32_t> steps;
  planned_.find(path.substr(0, slash), begin, end, steps);
  std::uint32_t covered = 0;
  for (const std::uint32_t step : steps) {
    if (step < covered) continue;
    covered = draft_.objects[step].end;
    findIn(path.substr(slash + 1), step + 1, covered, found);
  }
}

std::vector<std::uint32_t> Resolver::bound(const Written& name, bool levelToo) {
  const std::string_view text = name.json->text;
  std::vector<std::uint32_t> found;
  for (std::uint32_t at = name.scope; at != kNone && found.empty(); at = draft_.scopes[at].outer) {
    const Scope& scope = draft_.scopes[at];
    if (scope.isPrefab) {
      if (NameTable::matches(text, scope.topName)) found.push_back(scope.begin);
      findIn(text, scope.begin + 1, scope.end, found);
      const std::size_t slash = text.find('/');
      if (found.empty() && slash != std::string_view::npos &&
          NameTable::matches(text.substr(0, slash), scope.topName)) {
        findIn(text.substr(slash + 1), scope.begin + 1, scope.end, found);
      }
    } else if (levelToo) {
      // Only the first is wanted, and there may be very many.
      const auto [first, isNew] = firstInLevel_.try_emplace(folded(text), kNone);
      if (isNew) findIn(text, scope.begin, scope.end, found);
      if (!found.empty()) first->second = found[0];
      found.assign(first->second == kNone ? 0 : 1, first->second);
    } else if (text.find('/') != std::string_view::npos && present_.samples(text).empty()) {
      findIn(text, scope.begin, scope.end, found);
    }
  }
  return found;
}

std::optional<std::uint32_t> Resolver::byId(const Written& name) const {
  const JsonValue* id = name.json->find("id");
  if (!id || name.json->items.size() != 1) {
    name.fields().mustBe(*name.json, R"(an object's name, or {"id": ...})");
    return std::nullopt;
  }
  const auto found = draft_.ids.find({name.scope, folded(id->text)});
  if (found != draft_.ids.end()) return found->second;
  name.mistake(fmt::format("no object has the id {}", id->describe()));
  return std::nullopt;
}

Resolver::Targets Resolver::targets(const Written& name, std::uint32_t self) {
  if (!name.json->isText()) {
    const std::optional<std::uint32_t> index = byId(name);
    return index ? Targets{{referenceTo(*index)}, {receiverAt(*index)}} : Targets();
  }
  const std::string& text = name.json->text;
  const Result<TargetKind> kind = targetKindOf(text);
  if (!kind) {
    name.mistake(kind.error().cause);
    return {};
  }
  Targets found{.references = {{.name = text}}};
  if (kind.value() == TargetKind::Caller && self != kNone) found.receivers.push_back(receiverAt(self));
  if (text.starts_with('!')) return found;

  if (const std::vector<std::uint32_t> inside = bound(name, false); !inside.empty()) {
    found.references.clear();
    for (const std::uint32_t index : inside) {
      found.references.push_back(referenceTo(index));
      const Receiver receiver = receiverAt(index);
      if (std::ranges::count(found.receivers, receiver.objectClass, &Receiver::objectClass) == 0)
        found.receivers.push_back(receiver);
    }
    return found;
  }
  if (unit_.standsAlone || isExternal(text)) return found;
  const std::span<const NameTable::Entry* const> samples = present_.samples(text);
  for (const NameTable::Entry* sample : samples) found.receivers.push_back({sample->name, sample->objectClass});
  if (samples.empty()) noteUnknown(name);
  return samples.empty() ? Targets() : found;
}

std::optional<Reference> Resolver::object(const Written& name, const ValueType& type) {
  const JsonValue& json = *name.json;
  if (json.kind == JsonValue::Kind::Null || (json.isText() && json.text.empty())) return Reference();
  const auto checked = [&](const Receiver& found, Reference reference) -> std::optional<Reference> {
    if (!found.objectClass || type.accepts(*found.objectClass)) return reference;
    name.mistake(
        fmt::format("{} must be {}, not {}", inQuotes(json.key), type.text(), label(found.name, *found.objectClass)));
    return std::nullopt;
  };
  if (!json.isText()) {
    const std::optional<std::uint32_t> index = byId(name);
    return index ? checked(receiverAt(*index), referenceTo(*index)) : std::nullopt;
  }
  if (json.text.starts_with('!') || json.text.ends_with('*')) {
    name.fields().mustBe(json, "the name of one object");
    return std::nullopt;
  }
  if (const std::vector<std::uint32_t> inside = bound(name, true); !inside.empty()) {
    return checked(receiverAt(inside[0]), referenceTo(inside[0]));
  }
  if (unit_.standsAlone || isExternal(json.text)) return Reference{.name = json.text};
  const std::span<const NameTable::Entry* const> samples = present_.samples(json.text);
  if (!samples.empty()) return checked({samples[0]->name, samples[0]->objectClass}, {.name = json.text});
  noteUnknown(name);
  return std::nullopt;
}

}  // namespace tercet::detail
