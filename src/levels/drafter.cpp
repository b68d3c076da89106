#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "levels/atmosphere_keys.h"
#include "levels/draft.h"
#include "reflect/wrong_names.h"

namespace tercet::detail {
namespace {

// An override may have the first kOverrideKeyCount.
constexpr std::string_view kObjectKeys[] = {
    "position",    "rotation", "scale",  "mesh",      "material", "effect",     "shape",         "properties",
    "connections", "solid",    "spawns", "awake",     "active",   "parameters", "screenEffects", "class",
    "name",        "children", "prefab", "overrides", "id",       "order",      "existing",      "spawned"};
constexpr std::size_t kOverrideKeyCount = 15;

class Drafter {
 public:
  explicit Drafter(LevelFiles& files) : files_(files) {}

  std::optional<Draft> read(PrefabSource source, LoadAs role) && {
    if (!(role == LoadAs::Level ? addLevel(source) : addUnit(source, true)) || !addSpawned(role == LoadAs::Prefab))
      return std::nullopt;
    draft_.reachable = count();
    const JsonValue* table = role == LoadAs::Level ? source.json->find("prefabs") : nullptr;
    for (std::size_t i = 0; table && table->isObject() && i < table->items.size(); ++i) {
      if (expanded_.contains(&table->items[i])) continue;
      if (!addUnit({source.file, &table->items[i]}, true) || !addSpawned(true)) return std::nullopt;
    }
    return std::move(draft_);
  }

 private:
  std::uint32_t count() const { return static_cast<std::uint32_t>(draft_.objects.size()); }

  std::uint32_t openScope(std::uint32_t outer, bool isPrefab) {
    draft_.scopes.push_back({.outer = outer, .begin = count(), .isPrefab = isPrefab});
    return static_cast<std::uint32_t>(draft_.scopes.size() - 1);
  }

  bool addLevel(PrefabSource source) {
    if (!files_.admit(source)) return false;
    const Written root{source.file, source.json, nullptr, openScope(kNone, false)};
    draft_.units.push_back({source, root.scope});
    readSettings(root);
    addFileObjects(root, kNone, source.file->isModel);
    draft_.scopes[root.scope].end = count();
    if (const JsonValue* list = root.json->find("deliveries"); list && root.fields().isList(*list)) {
      for (const JsonValue& item : list->items) draft_.deliveries.push_back(root.with(&item));
    }
    return true;
  }

  bool addUnit(PrefabSource source, bool standsAlone) {
    if (!unitSources_.insert(source.json).second) return true;
    if (!files_.admit(source)) return false;
    draft_.units.push_back({source, static_cast<std::uint32_t>(draft_.scopes.size()), standsAlone});
    addInstance(source, kNone, kNone);
    return true;
  }

  bool addSpawned(bool standsAlone) {
    for (; searched_ < count(); ++searched_) {
      if (const PrefabSource spawns = draft_.objects[searched_].spawns; spawns && !addUnit(spawns, standsAlone))
        return false;
    }
    return true;
  }

  void readSettings(const Written& root) {
    FieldReader& fields = root.fields();
    const auto take = [&]<class T>(const JsonValue& owner, std::string_view key, std::optional<T>& out) {
      const JsonValue* given = owner.find(key);
      if (T value{}; given && fields.read(*given, value)) out = value;
    };
    LevelSettings& settings = draft_.settings;
    take(*root.json, "background", settings.background);
    take(*root.json, "ambient", settings.ambient);
    take(*root.json, "gravity", settings.gravity);
    constexpr std::string_view kSunKeys[] = {"direction", "color", "shadows", "shadowDistance"};
    if (const JsonValue* sun = root.json->find("sun"); sun && fields.isObject(*sun, "the sun", kSunKeys)) {
      take(*sun, "direction", settings.sunDirection);
      take(*sun, "color", settings.sunColor);
      take(*sun, "shadows", settings.sunShadows);
      if (const JsonValue* given = sun->find("shadowDistance"))
        fields.readAmount(*given, settings.sunShadowDistance.emplace());
    }
    settings.atmosphere = readAtmosphere(*root.json, fields, root.file->assets);
  }

  void addFileObjects(const Written& root, std::uint32_t parent, bool solidByDefault) {
    FieldReader& fields = root.fields();
    if (const JsonValue* names = root.json->find("external");
        names && externalsRead_.insert(names).second && fields.isList(*names)) {
      for (const JsonValue& name : names->items) fields.read(name, draft_.external.emplace_back());
    }
    bool solid = solidByDefault;
    fields.member(*root.json, "solid", solid);
    const JsonValue* objects = root.json->find("objects");
    if (!objects || !fields.isList(*objects)) return;
    for (const JsonValue& object : objects->items) {
      const std::uint32_t index = addObject(root.with(&object), parent, 1);
      if (solid && !draft_.objects[index].solid) draft_.objects[index].solid = true;
    }
  }

  std::uint32_t addBare(const Written& source, std::uint32_t parent, const ClassView* objectClass) {
    const std::uint32_t index = count();
    draft_.objects.push_back(
        {.plan = {.objectClass = objectClass, .parent = parent, .order = index}, .source = source, .end = index + 1});
    return index;
  }

  // A file with other than one top object, or a model, gets a plain one above them.
  std::uint32_t addInstance(PrefabSource source, std::uint32_t parent, std::uint32_t outer) {
    expanded_.insert(source.json);
    const std::uint32_t top = count();
    const Written written{source.file, source.json, nullptr, openScope(outer, true)};
    if (!source.isWholeFile()) {
      addObject(written, parent, 1);
    } else if (const JsonValue* objects = source.json->find("objects");
               objects && objects->isList() && objects->items.size() == 1 && !source.file->isModel) {
      addFileObjects(written, parent, false);
    } else {
      addFileObjects(written, addBare(written, parent, plainClass_), false);
      draft_.objects[top].plan.name = source.name();
      draft_.objects[top].end = count();
    }
    draft_.scopes[written.scope].end = count();
    draft_.scopes[written.scope].topName = draft_.objects[top].plan.name;
    return top;
  }

  std::uint32_t addObject(Written written, std::uint32_t parent, int depth) {
    const JsonValue& json = *(written.owner = written.json);
    if (!written.fields().isObject(json)) return addBare(written, parent, nullptr);
    const std::uint32_t index = addHead(written, parent);
    readIdentity(written, index);
    readSettable(written, index, kObjectKeys);
    if (const JsonValue* overrides = json.find("overrides")) readOverrides(written.with(overrides), index);
    if (const JsonValue* children = json.find("children")) addChildren(written.with(children), index, depth);
    draft_.objects[index].end = count();
    return index;
  }

  std::uint32_t addHead(const Written& written, std::uint32_t parent) {
    const JsonValue *prefab = written.json->find("prefab"), *className = written.json->find("class");
    if (prefab) {
      if (className) written.with(className).mistake(R"(an object cannot have both a "class" and a "prefab")");
      const PrefabSource source = files_.find(*written.file, *prefab);
      return source ? addInstance(source, parent, written.scope) : addBare(written, parent, nullptr);
    }
    if (!className) return addBare(written, parent, plainClass_);
    std::string name;
    if (!written.fields().read(*className, name)) return addBare(written, parent, nullptr);
    const Result<const ClassView*> found = findClass(name);
    if (!found) written.with(className).mistake(found.error().cause);
    return addBare(written, parent, found ? found.value() : nullptr);
  }

  void readIdentity(const Written& written, std::uint32_t index) {
    FieldReader& fields = written.fields();
    const JsonValue& json = *written.json;
    DraftObject& object = draft_.objects[index];
    fields.member(json, "name", object.plan.name);
    fields.member(json, "existing", object.plan.existing);
    if (const JsonValue* spawned = json.find("spawned"); spawned && fields.isList(*spawned))
      object.spawned = written.with(spawned);
    std::int64_t number = 0;
    if (const JsonValue* order = json.find("order"); order && fields.readWhole(*order, number, 0, 1'000'000'000)) {
      object.plan.order = draft_.scopes[written.scope].begin + static_cast<std::uint32_t>(number);
    }
    if (const JsonValue* id = json.find("id"); id && !id->isText() && !id->isNumber()) {
      fields.mustBe(*id, "a number or text");
    } else if (id && !draft_.ids.try_emplace({written.scope, folded(id->text)}, index).second) {
      fields.mistake(*id, fmt::format("two objects have the id {}", id->describe()));
    }
    const ClassView* objectClass = object.plan.objectClass;
    if (objectClass && !objectClass->spawnable() && !object.plan.existing) {
      fields.mistake(json, fmt::format("a level cannot make a {}: it has no public default constructor",
                                       inQuotes(objectClass->name())));
      object.plan.objectClass = nullptr;
    }
  }

  // What both an object and an override may say.
  void readSettable(const Written& written, std::uint32_t index, Words keys) {
    DraftObject& object = draft_.objects[index];
    const std::size_t inherited = object.properties.size();
    for (const JsonValue& item : written.json->items) {
      FieldReader& fields = written.fields();
      const auto is = [&](std::string_view key) { return sameIgnoringCase(item.key, key); };
      if (isAmong(item.key, kShorthandKeys)) {
        addProperty(written.with(&item), object, inherited);
      } else if (!isAmong(item.key, keys)) {
        noteUnknownKey(written.with(&item), object.plan, keys);
      } else if (is("properties") && (item.isObject() || fields.isObject(item))) {
        for (const JsonValue& property : item.items) addProperty(written.with(&property), object, inherited);
      } else if (is("connections") && fields.isList(item)) {
        for (const JsonValue& connection : item.items) object.connections.push_back(written.with(&connection));
      } else if (is("parameters") && (item.isObject() || fields.isObject(item))) {
        for (const JsonValue& parameter : item.items) object.parameters.push_back(written.with(&parameter));
      } else if (is("spawns")) {
        object.spawns = files_.find(*written.file, item);
      } else if (is("solid") || is("awake")) {
        fields.read(item, (is("solid") ? object.solid : object.plan.awake).emplace());
      } else if (is("active") || is("screenEffects")) {
        readCameraKey(written.with(&item), object);
      }
    }
  }

  void readCameraKey(const Written& written, DraftObject& object) const {
    const ObjectPlan& plan = object.plan;
    if (plan.objectClass && !plan.objectClass->isA(*cameraClass_)) return noteUnknownKey(written, plan, {});
    if (sameIgnoringCase(written.json->key, "active")) {
      written.fields().read(*written.json, object.plan.active);
    } else {
      object.screenEffects = written;
    }
  }

  static void noteUnknownKey(const Written& written, const ObjectPlan& plan, Words keys) {
    const std::string& key = written.json->key;
    if (plan.objectClass && plan.objectClass->property(key)) {
      return written.mistake(fmt::format(R"({} is a property; put it in "properties": {{ }})", inQuotes(key)));
    }
    const std::string subject = keys.size() == kOverrideKeyCount ? "an override"
                                : plan.objectClass               ? label(plan.name, *plan.objectClass)
                                                                 : "an object";
    written.mistake(fmt::format("{} has no key {}.{}", subject, inQuotes(key), advice(key, keys, "Its keys")));
  }

  static void addProperty(const Written& written, DraftObject& object, std::size_t inherited) {
    const ClassView* objectClass = object.plan.objectClass;
    if (!objectClass) return;
    const std::string& key = written.json->key;
    const PropertyView* property = objectClass->property(key);
    if (!property) return written.mistake(noSuchProperty(object.plan.name, *objectClass, key));
    if (property->readOnly())
      return written.mistake(
          fmt::format("{} of {} is read-only", inQuotes(key), label(object.plan.name, *objectClass)));
    for (const auto& earlier : std::span(object.properties).subspan(inherited)) {
      if (earlier.first == property) return written.mistake(inQuotes(key) + " is given twice");
    }
    object.properties.emplace_back(property, written);
  }

  void readOverrides(const Written& written, std::uint32_t top) {
    if (!written.owner->find("prefab"))
      return written.mistake(R"(only an object with a "prefab" can have "overrides")");
    if (!written.fields().isObject(*written.json) || !draft_.objects[top].plan.objectClass) return;
    std::unordered_map<std::string, std::vector<std::uint32_t>> byName;
    for (std::uint32_t index = top + 1; index < count(); ++index)
      byName[folded(draft_.objects[index].plan.name)].push_back(index);
    for (const JsonValue& change : written.json->items) {
      if (!written.fields().isObject(change)) continue;
      const std::vector<std::uint32_t> found = objectsAt(change.key, top, byName);
      for (const JsonValue& item : change.items) overridden_ += found.size() * (1 + item.items.size());
      if (overridden_ > kMaxLevelConnections)
        return written.mistake(fmt::format("overrides make more than {} changes", kMaxLevelConnections));
      for (const std::uint32_t index : found)
        readSettable(written.with(&change), index, Words(kObjectKeys).first(kOverrideKeyCount));
      if (!found.empty()) continue;
      std::set<std::string_view> names;
      for (std::uint32_t index = top + 1; index < count() && names.size() < 2000; ++index)
        names.insert(draft_.objects[index].plan.name);
      names.erase("");
      written.with(&change).mistake(fmt::format("the prefab has no {} below its top object.{}", inQuotes(change.key),
                                                advice(change.key, std::vector(names.begin(), names.end()), "It has")));
    }
  }

  // By a name, or by names with / between them, each somewhere below the last.
  std::vector<std::uint32_t> objectsAt(
      std::string_view path, std::uint32_t top,
      const std::unordered_map<std::string, std::vector<std::uint32_t>>& byName) const {
    const auto below = [&](std::string_view name) {
      const auto named = byName.find(folded(name));
      if (name.empty() || named == byName.end()) return std::vector<std::uint32_t>();
      return std::vector(std::ranges::upper_bound(named->second, top),
                         std::ranges::lower_bound(named->second, std::max(draft_.objects[top].end, top + 1)));
    };
    std::vector<std::uint32_t> found = below(path);
    const std::size_t slash = path.find('/');
    if (!found.empty() || slash == std::string_view::npos) return found;
    std::uint32_t covered = 0;
    for (const std::uint32_t step : below(path.substr(0, slash))) {
      if (step < covered) continue;
      covered = draft_.objects[step].end;
      for (const std::uint32_t index : objectsAt(path.substr(slash + 1), step, byName)) found.push_back(index);
    }
    return found;
  }

  void addChildren(const Written& written, std::uint32_t parent, int depth) {
    if (!written.fields().isList(*written.json) || written.json->items.empty()) return;
    if (depth == kMaxTreeDepth)
      return written.mistake(fmt::format("objects are nested deeper than the limit of {}", kMaxTreeDepth));
    if (const ObjectPlan& plan = draft_.objects[parent].plan; plan.objectClass && !plan.objectClass->isA(*nodeClass_)) {
      written.mistake(label(plan.name, *plan.objectClass) + " cannot have children");
    }
    for (const JsonValue& child : written.json->items) addObject(written.with(&child), parent, depth + 1);
  }

  LevelFiles& files_;
  Draft draft_;
  std::set<const JsonValue*> expanded_, unitSources_, externalsRead_;
  std::uint64_t overridden_ = 0;
  std::uint32_t searched_ = 0;  // objects, for what they spawn
  const ClassView* plainClass_ = findClass("tercet.object").value();
  const ClassView* nodeClass_ = findClass("tercet.node").value();
  const ClassView* cameraClass_ = findClass("tercet.camera").value();
};

}  // namespace

FieldReader& Written::fields() const {
  if (file->isModel) file->fields.place = owner ? fmt::format("node {}: ", inQuotes(owner->items[0].text)) : "";
  return file->fields;
}

std::optional<Draft> draftOf(LevelFiles& files, PrefabSource source, LoadAs role) {
  return Drafter(files).read(source, role);
}

}  // namespace tercet::detail
