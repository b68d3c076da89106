#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "levels/atmosphere_keys.h"
#include "levels/name_table.h"
#include "levels/notation.h"
#include "levels/parameter_notation.h"
#include "levels/saving.h"
#include "levels/values.h"
#include "reflect/connection_rules.h"
#include "reflect/wrong_names.h"

namespace tercet::detail {
namespace {

// What in it JSON cannot hold, or nothing.
std::string_view unwritableIn(const JsonValue& value) {
  if (value.isNumber() && value.text.find_first_of("ni") != std::string::npos)
    return "a number that is NaN or infinite";
  if (!isUtf8(value.key) || (value.isText() && !isUtf8(value.text))) return "text that is not UTF-8";
  for (const JsonValue& item : value.items) {
    if (const std::string_view fault = unwritableIn(item); !fault.empty()) return fault;
  }
  return "";
}

class LevelWriter {
 public:
  LevelWriter(const Blueprint& level, AssetWriter& assets, Losses& losses)
      : level_(level), assets_(assets), losses_(losses) {
    listUnit(level);
    names_.sort();
  }

  Result<JsonValue> json(JsonValue root) && {
    JsonValue prefabs = JsonValue::object();
    for (std::size_t i = 1; i < units_.size(); ++i)
      prefabs.set(prefabNames_[units_[i]], std::move(objectsOf(*units_[i]).items[0]));
    JsonValue objects = objectsOf(level_), deliveries = JsonValue::list();
    for (const DeliveryPlan& delivery : level_.deliveries) addDelivery(delivery, deliveries);

    JsonValue external = JsonValue::list();
    root.set("version", JsonValue::whole(kLevelVersion));
    writeSettings(root);
    for (const std::string& name : external_) external.add(JsonValue::string(name));
    setIfAny(root, "external", std::move(external));
    assets_.moveTablesTo(root);
    setIfAny(root, "prefabs", std::move(prefabs));
    root.set("objects", std::move(objects));
    setIfAny(root, "deliveries", std::move(deliveries));
    for (const JsonValue& section : root.items) checkWritable(section, inQuotes(section.key));
    if (error_) return *error_;
    return root;
  }

 private:
  static void setIfAny(JsonValue& owner, std::string_view key, JsonValue group) {
    if (!group.items.empty()) owner.set(key, std::move(group));
  }

  void checkWritable(const JsonValue& value, const std::string& subject) {
    const std::string_view fault = error_ ? "" : unwritableIn(value);
    if (!fault.empty()) error_ = Error{.cause = fmt::format("{} holds {}", subject, fault)};
  }

  // The level, and each prefab that can be spawned in it.
  void listUnit(const Blueprint& unit) {
    units_.push_back(&unit);
    for (const ObjectPlan& plan : unit.objects) {
      names_.add(plan.name, named_++, plan.objectClass);
      if (!plan.spawns || prefabNames_.contains(plan.spawns.get())) continue;
      std::string name = plan.spawns->name;
      for (int number = 2; !takenPrefabNames_.insert(folded(name)).second; ++number)
        name = fmt::format("{}{}", plan.spawns->name, number);
      prefabNames_[plan.spawns.get()] = name;
      listUnit(*plan.spawns);
    }
  }

  void writeSettings(JsonValue& root) {
    const LevelSettings& settings = level_.settings;
    JsonValue sun = JsonValue::object();
    if (settings.sunDirection) sun.set("direction", toJson(*settings.sunDirection));
    if (settings.sunColor) sun.set("color", toJson(*settings.sunColor));
    if (settings.sunShadows) sun.set("shadows", JsonValue::boolean(*settings.sunShadows));
    if (settings.sunShadowDistance)
      sun.set("shadowDistance", JsonValue::number(std::max(*settings.sunShadowDistance, 0.0f)));
    if (settings.background) root.set("background", toJson(*settings.background));
    setIfAny(root, "sun", std::move(sun));
    if (settings.ambient) root.set("ambient", toJson(*settings.ambient));
    writeAtmosphere(settings.atmosphere, assets_, root);
    for (const std::string& loss : assets_.takeLosses())
      losses_.add("sky", *findClass("tercet.node").value(), "the file cannot hold " + loss);
    if (settings.gravity) root.set("gravity", toJson(*settings.gravity));
  }

  // Only objects that something refers to get an id.
  void numberReferredObjects(const Blueprint& unit) {
    ids_.assign(unit.objects.size(), 0);
    const auto mark = [this](const Reference& reference) {
      if (reference.object != kNone) ids_[reference.object] = 1;
    };
    for (const ObjectPlan& plan : unit.objects) {
      for (const PropertyPlan& property : plan.properties) mark(property.planned.reference);
      for (const ConnectionPlan& route : plan.connections) mark(route.target), mark(route.parameter.reference);
      std::ranges::for_each(plan.spawned, mark);
    }
    for (const DeliveryPlan& plan : unit.deliveries) {
      for (const Reference* used : {&plan.route.target, &plan.route.parameter.reference, &plan.caller, &plan.activator})
        mark(*used);
    }
    std::int64_t last = 0;
    for (std::int64_t& id : ids_) id = id == 0 ? 0 : ++last;
  }

  JsonValue objectsOf(const Blueprint& unit) {
    unit_ = &unit;
    numberReferredObjects(unit);
    std::uint32_t next = 0;
    return childrenFrom(next, kNone, 1);
  }

  JsonValue childrenFrom(std::uint32_t& next, std::uint32_t parent, int depth) {
    JsonValue list = JsonValue::list();
    while (next < unit_->objects.size() && unit_->objects[next].parent == parent) {
      const std::uint32_t index = next++;
      if (depth > kMaxTreeDepth)
        error_ = Error{.cause = fmt::format("the prefab {} is nested deeper than the limit of {}",
                                            inQuotes(unit_->name), kMaxTreeDepth)};
      JsonValue object = objectAt(index);
      setIfAny(object, "children", childrenFrom(next, index, depth + 1));
      // The camera that every world starts with need not be mentioned while it is untouched.
      const ObjectPlan& plan = unit_->objects[index];
      if (index != 0 || !plan.existing || plan.name != "camera" || object.items.size() > 3 || unit_ != &level_)
        list.add(std::move(object));
    }
    return list;
  }

  JsonValue objectAt(std::uint32_t index) {
    const ObjectPlan& plan = unit_->objects[index];
    JsonValue object = JsonValue::object(), connections = JsonValue::list(), spawned = JsonValue::list();
    if (plan.objectClass != plainClass_) object.set("class", JsonValue::string(plan.objectClass->name()));
    if (!plan.name.empty()) object.set("name", JsonValue::string(plan.name));
    if (ids_[index] != 0) object.set("id", JsonValue::whole(ids_[index]));
    if (plan.order != index) object.set("order", JsonValue::whole(plan.order));
    if (plan.existing) object.set("existing", JsonValue::boolean(true));
    if (plan.active) object.set("active", JsonValue::boolean(true));
    if (plan.awake) object.set("awake", JsonValue::boolean(*plan.awake));
    writeProperties(plan, object);
    if (plan.parameters) setIfAny(object, "parameters", writeParameters(*plan.parameters, nullptr, assets_));
    if (plan.screenEffects) object.set("screenEffects", writeScreenEffects(*plan.screenEffects, assets_));
    if (plan.spawns) object.set("spawns", JsonValue::string(prefabNames_[plan.spawns.get()]));
    for (const Reference& instance : plan.spawned) spawned.add(referenceJson(instance));
    setIfAny(object, "spawned", std::move(spawned));
    for (const ConnectionPlan& route : plan.connections) {
      JsonValue connection = JsonValue::object();
      connection.set("output", JsonValue::string(route.output));
      writeRoute(route, index, plan.objectClass->output(route.output)->type, connection);
      connections.add(std::move(connection));
    }
    setIfAny(object, "connections", std::move(connections));
    for (const std::string& loss : assets_.takeLosses())
      losses_.add(plan.name, *plan.objectClass, "the file cannot hold " + loss);
    if (!unwritableIn(object).empty()) checkWritable(object, label(plan.name, *plan.objectClass));
    return object;
  }

  void writeProperties(const ObjectPlan& plan, JsonValue& object) {
    JsonValue properties = JsonValue::object();
    MeshPtr mesh;
    for (const auto& [property, planned] : plan.properties) {
      if (property->name == "mesh" && planned.value.kind() == ValueKind::Mesh) mesh = planned.value.as<MeshPtr>();
      JsonValue value = valueJson(planned, property->type, property->name == "shape" ? mesh : nullptr);
      (isAmong(property->name, kShorthandKeys) ? object : properties).set(property->name, std::move(value));
    }
    setIfAny(object, "properties", std::move(properties));
  }

  JsonValue referenceJson(const Reference& reference) {
    if (reference.object != kNone) return JsonValue::object().set("id", JsonValue::whole(ids_[reference.object]));
    return reference.name.empty() ? JsonValue() : JsonValue::string(reference.name);
  }

  JsonValue valueJson(const PlannedValue& planned, const ValueType& type, const MeshPtr& ownMesh = {}) {
    if (planned.value.kind() != ValueKind::Object) return writeValue(planned.value, type, assets_, ownMesh);
    if (!planned.reference.name.empty()) external_.insert(planned.reference.name);
    return referenceJson(planned.reference);
  }

  // The input that a load will read the parameter for. A name that the load would find no fit receiver for is listed
  // as external.
  const InputView* inputOf(const ConnectionPlan& route, std::uint32_t self, const ValueType& carried) {
    const std::string& name = route.target.name;
    const auto suits = [&](const InputView* input) {
      return input && checkValuePassed(carried, route.parameter.value, *input);
    };
    const Result<TargetKind> kind = targetKindOf(name);
    const std::uint32_t object = kind && kind.value() == TargetKind::Caller ? self : route.target.object;
    if (object != kNone) return unit_->objects[object].objectClass->input(route.input);
    if (!name.starts_with('!')) {
      const std::span<const NameTable::Entry* const> samples = names_.samples(name);
      const auto takes = [&](const NameTable::Entry* sample) { return suits(sample->objectClass->input(route.input)); };
      if (!samples.empty() && std::ranges::all_of(samples, takes)) return samples[0]->objectClass->input(route.input);
      external_.insert(name);
    }
    const std::vector<const InputView*> inputs = inputsNamed(route.input);
    const auto found = std::ranges::find_if(inputs, suits);
    return found == inputs.end() ? nullptr : *found;
  }

  void writeRoute(const ConnectionPlan& route, std::uint32_t self, const ValueType& carried, JsonValue& out) {
    const InputView* input = inputOf(route, self, carried);
    out.set("target", referenceJson(route.target)).set("input", JsonValue::string(input ? input->name : route.input));
    // A delivery may carry a value to an input that takes none.
    if (input && input->type.kind != ValueKind::None && route.parameter.value.kind() != ValueKind::None) {
      const Result<Value> converted = input->type.convert(route.parameter.value);
      out.set("parameter", valueJson({converted ? converted.value() : route.parameter.value, route.parameter.reference},
                                     input->type));
    }
    if (route.delay != 0) out.set("delay", JsonValue::number(route.delay));
    if (route.times != kEveryTime) out.set("times", JsonValue::whole(route.times));
  }

  void addDelivery(const DeliveryPlan& plan, JsonValue& deliveries) {
    JsonValue delivery = JsonValue::object();
    writeRoute(plan.route, plan.caller.object, {}, delivery);
    if (!plan.caller.empty()) delivery.set("caller", valueJson({Ref<Spatial>(), plan.caller}, {}));
    if (!plan.activator.empty()) delivery.set("activator", valueJson({Ref<Spatial>(), plan.activator}, {}));
    deliveries.add(std::move(delivery));
  }

  const Blueprint& level_;
  AssetWriter& assets_;
  Losses& losses_;
  std::vector<const Blueprint*> units_;
  std::unordered_map<const Blueprint*, std::string> prefabNames_;
  std::set<std::string> takenPrefabNames_, external_;
  NameTable names_;
  std::uint32_t named_ = 0;
  const Blueprint* unit_ = nullptr;  // that is being written
  std::vector<std::int64_t> ids_;    // of its objects; 0 for none
  std::optional<Error> error_;
  const ClassView* plainClass_ = findClass("tercet.object").value();
};

}  // namespace

Result<std::string> levelText(World& world, const Blueprint& level, const std::filesystem::path& folder,
                              Losses& losses) {
  AssetWriter assets(world, folder);
  const Result<JsonValue> json = levelJson(level, assets, losses, JsonValue::object());
  if (!json) return json.error();
  return formatJson(json.value());
}

Result<JsonValue> levelJson(const Blueprint& level, AssetWriter& assets, Losses& losses, JsonValue root) {
  return LevelWriter(level, assets, losses).json(std::move(root));
}

}  // namespace tercet::detail
