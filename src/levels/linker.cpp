#include <fmt/core.h>

#include <algorithm>

#include "levels/builder.h"
#include "levels/parameter_notation.h"
#include "levels/resolver.h"
#include "levels/values.h"
#include "reflect/connection_rules.h"
#include "reflect/wrong_names.h"

namespace tercet::detail {
namespace {

class Linker {
 public:
  Linker(World& world, LevelFiles& files, Draft& draft) : files_(files), draft_(draft), names_(world, draft) {}

  // One for each of the draft's units.
  std::vector<std::shared_ptr<Blueprint>> link() {
    std::vector<std::shared_ptr<Blueprint>> blueprints;
    for (const DraftUnit& unit : draft_.units) {
      blueprints_[unit.source.json] =
          blueprints.emplace_back(std::make_shared<Blueprint>(Blueprint{unit.source.name()}));
    }
    for (std::size_t i = 0; i < blueprints.size(); ++i) linkUnit(draft_.units[i], *blueprints[i]);
    names_.enter(draft_.units[0]);
    for (const Written& delivery : draft_.deliveries) linkDelivery(delivery, *blueprints[0]);
    blueprints[0]->settings = draft_.settings;
    return blueprints;
  }

 private:
  void linkUnit(const DraftUnit& unit, Blueprint& blueprint) {
    names_.enter(unit);
    const Scope& scope = draft_.scopes[unit.scope];
    blueprint.objects.reserve(scope.end - scope.begin);
    for (std::uint32_t index = scope.begin; index < scope.end; ++index) {
      DraftObject& object = draft_.objects[index];
      ObjectPlan& plan = blueprint.objects.emplace_back(object.plan);
      if (plan.parent != kNone) {
        if (!object.solid) object.solid = draft_.objects[plan.parent].solid;
        plan.parent -= scope.begin;
      }
      plan.order -= scope.begin;
      if (plan.objectClass) linkProperties(object, plan);
      if (!object.parameters.empty()) linkParameters(object, plan);
      if (const Written& list = object.screenEffects) {
        plan.screenEffects = std::make_shared<const std::vector<ScreenEffect>>(
            readScreenEffects(*list.json, list.fields(), list.file->assets));
      }
      for (const Written& connection : object.connections) linkConnection(connection, index, plan);
      if (object.spawns) plan.spawns = blueprints_.at(object.spawns.json);
      for (std::size_t i = 0; object.spawned && i < object.spawned.json->items.size(); ++i) {
        const Written instance = object.spawned.with(&object.spawned.json->items[i]);
        plan.spawned.push_back(names_.object(instance, {ValueKind::Object}).value_or(Reference()));
      }
    }
  }

  // ---- Properties

  std::optional<PlannedValue> plannedValue(const Written& written, const ValueType& type) {
    if (type.kind == ValueKind::Object) {
      std::optional<Reference> reference = names_.object(written, type);
      return reference ? std::optional(PlannedValue{Ref<Spatial>(), std::move(*reference)}) : std::nullopt;
    }
    std::optional<Value> value = readValue(*written.json, type, written.fields(), written.file->assets);
    return value ? std::optional(PlannedValue{std::move(*value)}) : std::nullopt;
  }

  static const Value* valueIn(const ObjectPlan& plan, std::string_view name) {
    const auto found = std::ranges::find(plan.properties, plan.objectClass->property(name), &PropertyPlan::property);
    return found == plan.properties.end() ? nullptr : &found->planned.value;
  }

  static void put(ObjectPlan& plan, const PropertyView* property, PlannedValue planned) {
    const auto place = std::ranges::lower_bound(plan.properties, property, {}, &PropertyPlan::property);
    if (place != plan.properties.end() && place->property == property) {
      place->planned = std::move(planned);
    } else {
      plan.properties.insert(place, {property, std::move(planned)});
    }
  }

  void linkProperties(DraftObject& object, ObjectPlan& plan) {
    const PropertyView* shapeProperty = plan.objectClass->property("shape");
    if (shapeProperty && shapeProperty->type.kind != ValueKind::Shape) shapeProperty = nullptr;
    ShapeChoice shape;
    Written shapeSource;
    for (const auto& [property, written] : object.properties) {
      if (property == shapeProperty) {
        written.fields();  // so that a mistake in the shape names its node
        shape = written.file->assets.shape(*written.json);
        shapeSource = written;
      } else if (std::optional<PlannedValue> planned = plannedValue(written, property->type)) {
        put(plan, property, std::move(*planned));
      }
    }

    const Value* given = valueIn(plan, "mesh");
    const MeshPtr mesh = given && given->kind() == ValueKind::Mesh ? given->as<MeshPtr>() : nullptr;
    if (shapeProperty && !shapeSource && mesh && object.solid.value_or(false)) shape.fitted = Shape::Kind::None;
    if (shape.fitted && mesh) shape.shape = files_.fitted.of(mesh, *shape.fitted, needsVolume(plan));
    if (shape.fitted && !given)
      shapeSource.mistake(label(plan.name, *plan.objectClass) + R"( has no "mesh" to fit its shape to)");
    if (shapeSource || shape.fitted) put(plan, shapeProperty, {shape.shape});
    // What is below a door, or anything with mass, is its ornament, and must not collide with it.
    if (mesh && (plan.objectClass != plainClass_ || needsVolume(plan))) object.solid = false;
  }

  // The rehearsal tells whether they suit its effect.
  static void linkParameters(const DraftObject& object, ObjectPlan& plan) {
    ParameterValues values;
    for (const Written& written : object.parameters) {
      if (std::optional<ParameterValue> value = readParameter(*written.json, written.fields(), written.file->assets))
        values.insert_or_assign(written.json->key, std::move(*value));
    }
    plan.parameters = std::make_shared<const ParameterValues>(std::move(values));
  }

  bool needsVolume(const ObjectPlan& plan) const {
    const Value *mass = valueIn(plan, "mass"), *trigger = valueIn(plan, "trigger");
    const auto isA = [&](const Result<const ClassView*>& base) { return base && plan.objectClass->isA(*base.value()); };
    return (mass && *mass != Value(0.0f)) || (trigger && *trigger == Value(true)) || isA(propClass_) ||
           isA(triggerClass_);
  }

  // ---- Connections

  static Written required(const Written& written, std::string_view key) {
    const JsonValue* member = written.json->find(key);
    if (!member) written.mistake(fmt::format("this needs {} \"{}\"", key == "target" ? "a" : "an", key));
    return written.with(member);
  }

  void linkConnection(const Written& written, std::uint32_t self, ObjectPlan& plan) {
    constexpr std::string_view kKeys[] = {"output", "target", "input", "delay", "times", "parameter"};
    if (!written.fields().isObject(*written.json, "a connection", kKeys)) return;
    ConnectionPlan connection;
    const OutputView* output = nullptr;
    if (const Written name = required(written, "output");
        name && name.fields().read(*name.json, connection.output) && plan.objectClass) {
      output = plan.objectClass->output(connection.output);
      if (!output) name.mistake(noSuchOutput(plan.name, *plan.objectClass, connection.output));
      if (output) connection.output = output->name;
    }
    for (Reference& target : linkRoute(written, self, output ? &output->type : nullptr, connection)) {
      if (++connections_ == kMaxLevelConnections + 1)
        written.mistake(fmt::format("there are more than {} connections", kMaxLevelConnections));
      if (connections_ <= kMaxLevelConnections) plan.connections.emplace_back(connection).target = std::move(target);
    }
  }

  void linkDelivery(const Written& written, Blueprint& blueprint) {
    constexpr std::string_view kKeys[] = {"target", "input", "delay", "parameter", "caller", "activator"};
    if (!written.fields().isObject(*written.json, "a delivery", kKeys)) return;
    const auto object = [&](std::string_view key) {
      const JsonValue* name = written.json->find(key);
      return name ? names_.object(written.with(name), {ValueKind::Object}).value_or(Reference()) : Reference();
    };
    DeliveryPlan delivery{.caller = object("caller"), .activator = object("activator")};
    const ValueType nothing;
    for (Reference& target : linkRoute(written, delivery.caller.object, &nothing, delivery.route)) {
      blueprint.deliveries.emplace_back(delivery).route.target = std::move(target);
    }
  }

  // `carried` is null if the output is unknown.
  std::vector<Reference> linkRoute(const Written& written, std::uint32_t self, const ValueType* carried,
                                   ConnectionPlan& route) {
    readDelayAndTimes(written, route);
    const Written target = required(written, "target"), input = required(written, "input");
    Resolver::Targets found =
        target && connections_ <= kMaxLevelConnections ? names_.targets(target, self) : Resolver::Targets();
    if (!input || !input.fields().read(*input.json, route.input)) return {};
    std::erase_if(found.receivers, [](const Resolver::Receiver& receiver) { return !receiver.objectClass; });
    if (found.receivers.empty()) checkAnyInput(written, input, carried, route);
    for (const auto& [name, objectClass] : found.receivers) {
      if (const InputView* taker = objectClass->input(route.input)) {
        checkInput(written, *taker, carried, label(name, *objectClass) + ": ", route);
      } else {
        input.mistake(noSuchInput(name, *objectClass, route.input));
      }
    }
    return std::move(found.references);
  }

  static void readDelayAndTimes(const Written& written, ConnectionPlan& route) {
    FieldReader& fields = written.fields();
    if (const JsonValue* delay = written.json->find("delay");
        delay && fields.read(*delay, route.delay) && route.delay < 0) {
      fields.mustBe(*delay, "a number of seconds from 0 up");
    }
    const JsonValue* times = written.json->find("times");
    if (std::int64_t count = 0;
        times && times->text != "-1" && fields.readWhole(*times, count, 1, std::numeric_limits<int>::max())) {
      route.times = static_cast<int>(count);
    }
  }

  void checkInput(const Written& written, const InputView& input, const ValueType* carried, const std::string& subject,
                  ConnectionPlan& route) {
    route.input = input.name;
    const Written parameter = written.with(written.json->find("parameter"));
    if (parameter && input.type.kind == ValueKind::None) {
      return parameter.mistake(fmt::format("{}the input {} takes no parameter", subject, inQuotes(input.name)));
    }
    if (parameter && route.parameter.value.kind() == ValueKind::None) {
      if (std::optional<PlannedValue> planned = plannedValue(parameter, input.type))
        route.parameter = std::move(*planned);
    } else if (parameter || carried) {
      const Result<void> passed = checkValuePassed(carried ? *carried : ValueType(), route.parameter.value, input);
      if (!passed) written.mistake(subject + passed.error().cause);
    }
  }

  // The receiver is not known, so the input need only suit some class.
  void checkAnyInput(const Written& written, const Written& name, const ValueType* carried, ConnectionPlan& route) {
    const std::vector<const InputView*> inputs = inputsNamed(route.input);
    FieldReader& fields = written.fields();
    const std::size_t before = fields.mistakeCount();
    for (const InputView* input : inputs) {
      fields.forgetMistakesAfter(before);
      checkInput(written, *input, carried, "", route);
      if (fields.mistakeCount() == before) return;
    }
    if (!inputs.empty()) return;
    std::vector<std::string_view> names;
    for (const ClassView* candidate : allClasses()) {
      for (const InputView& input : candidate->inputs()) {
        if (input.owner == candidate) names.emplace_back(input.name);
      }
    }
    name.mistake(fmt::format("no class has an input {}.{}", inQuotes(route.input), advice(route.input, names)));
  }

  LevelFiles& files_;
  Draft& draft_;
  Resolver names_;
  std::unordered_map<const JsonValue*, std::shared_ptr<Blueprint>> blueprints_;
  std::uint64_t connections_ = 0;
  const ClassView* plainClass_ = findClass("tercet.object").value();
  Result<const ClassView*> propClass_ = findClass("tercet.prop"), triggerClass_ = findClass("tercet.trigger");
};

}  // namespace

std::shared_ptr<const Blueprint> link(World& world, LevelFiles& files, Draft& draft) {
  const std::vector<std::shared_ptr<Blueprint>> blueprints = Linker(world, files, draft).link();
  Rehearsal rehearsal(world);
  for (std::size_t unit = 0; unit < blueprints.size(); ++unit) {
    const std::uint32_t begin = draft.scopes[draft.units[unit].scope].begin;
    for (const BuildFault& fault : rehearsal.faultsIn(*blueprints[unit])) {
      const DraftObject& object = draft.objects[begin + fault.object];
      Written place = object.source;
      for (const auto& [property, written] : object.properties) {
        if (property == fault.property) place = written;
      }
      for (const Written& written : object.parameters) {
        if (written.json->key == fault.parameter) place = written;
      }
      place.mistake(fault.cause);
    }
  }
  return blueprints[0];
}

}  // namespace tercet::detail
