#include "levels/model_level.h"

#include <fmt/core.h>

#include <algorithm>

#include "assets/asset_sources.h"
#include "core/files.h"
#include "core/text.h"
#include "levels/blueprint.h"
#include "levels/model_lights.h"
#include "levels/notation.h"
#include "reflect/wrong_names.h"

namespace tercet::detail {
namespace {

// At any of `separators` that is not inside brackets or double quotes.
std::vector<std::string_view> splitOutsideBrackets(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    quoted = quoted != (c == '"');
    if (!quoted) depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (quoted || depth > 0 || separators.find(c) == std::string_view::npos) continue;
    parts.push_back(trimmed(text.substr(start, at - start)));
    start = at + 1;
  }
  parts.push_back(trimmed(text.substr(start)));
  return parts;
}

void putOnLine(JsonValue& value, int line) {
  value.line = line;
  for (JsonValue& item : value.items) putOnLine(item, line);
}

// Blender's panel has no lists of objects, so JSON may be typed into a string. Other text stays text.
JsonValue unpacked(std::string_view text, int line) {
  Result<JsonValue> parsed = parseLevelJson(text, "");
  JsonValue value = parsed ? std::move(parsed).value() : JsonValue::string(text);
  putOnLine(value, line);
  return value;
}

JsonValue unpacked(const JsonValue& value) { return value.isText() ? unpacked(value.text, value.line) : value; }

JsonValue extrasOf(const Extras& extras) {
  Result<JsonValue> parsed = parseLevelJson(extras.json.empty() ? "{}" : extras.json, "", extras.line);
  return parsed ? std::move(parsed).value() : JsonValue::object();
}

class ModelTranslator {
 public:
  ModelTranslator(const MeshModel& model, FieldReader& fields)
      : nodes_(model.nodes()),
        lights_(model.lights()),
        source_(AssetSources::of(model)),
        fields_(fields),
        children_(nodes_.size() + 1) {
    for (std::size_t i = 0; i < nodes_.size(); ++i)
      children_[nodes_[i].parent < 0 ? 0 : static_cast<std::size_t>(nodes_[i].parent) + 1].push_back(i);
  }

  JsonValue level() {
    constexpr std::string_view kSceneKeys[] = {"background", "sun", "ambient", "gravity",  "solid",
                                               "external",   "sky", "fog",     "exposure", "toneMapping"};
    JsonValue root = JsonValue::object();
    root.set("version", JsonValue::whole(kLevelVersion));
    for (const JsonValue& item : extrasOf(source_.sceneExtras).items) {
      if (isAmong(item.key, kSceneKeys)) root.set(item.key, unpacked(item));
    }
    root.set("objects", childrenOf(0, 1));
    fields_.place.clear();
    return root;
  }

 private:
  JsonValue childrenOf(std::size_t place, int depth) {
    JsonValue list = JsonValue::list();
    for (const std::size_t node : children_[place]) {
      JsonValue object = objectOf(node);
      if (depth == kMaxTreeDepth && !children_[node + 1].empty()) {
        fields_.mistake(object, fmt::format("nodes are nested deeper than the limit of {}", kMaxTreeDepth));
      } else if (!children_[node + 1].empty()) {
        object.set("children", childrenOf(node + 1, depth + 1));
      }
      if (const int light = nodes_[node].light; light >= 0) addLight(lights_[static_cast<std::size_t>(light)], object);
      list.add(std::move(object));
    }
    return list;
  }

  JsonValue objectOf(std::size_t index) {
    const ModelNode& node = nodes_[index];
    fields_.place = fmt::format("node {}: ", inQuotes(node.name));
    JsonValue extras = extrasOf(index < source_.nodeExtras.size() ? source_.nodeExtras[index] : Extras());
    if (!extras.isObject()) extras = JsonValue::object();
    if (node.light >= 0 && node.mesh < 0 && !extras.find("class") && !extras.find("prefab"))
      extras.set("class", JsonValue::string(classOfLight(lights_[static_cast<std::size_t>(node.light)])));
    const JsonValue* className = extras.find("class");
    const Result<const ClassView*> found =
        findClass(className && className->isText() ? trimmed(className->text) : "tercet.object");
    const ClassView* objectClass = found && !extras.find("prefab") ? found.value() : nullptr;

    JsonValue object = JsonValue::object();
    object.set("name", JsonValue::string(node.name));
    readExtras(extras, objectClass, node.visible, object);
    addNodeParts(index, objectClass, object);
    object.line = extras.line;
    return object;
  }

  // What the extras say wins over these.
  void addNodeParts(std::size_t index, const ClassView* objectClass, JsonValue& object) const {
    const ModelNode& node = nodes_[index];
    const JsonValue* given = object.find("properties");
    const JsonValue properties = given ? *given : JsonValue();
    const auto offer = [&](std::string_view key, JsonValue value) {
      if (!object.find(key) && !properties.find(key)) object.set(key, std::move(value));
    };
    const Quat q = node.transform.rotation;
    offer("position", toJson(node.transform.position));
    offer("rotation", toJson(Vec4(q.x, q.y, q.z, q.w)));
    offer("scale", toJson(node.transform.scale));
    // The mesh of a node that stands for a prefab, or whose class draws nothing, only marks its place in the editor.
    if (node.mesh < 0 || !objectClass || !objectClass->property("mesh")) return;
    JsonValue mesh = JsonValue::object();
    mesh.set("file", JsonValue::string(toUtf8(source_.file.filename())));
    if (node.skin >= 0 || std::ranges::any_of(node.morphWeights, [](float weight) { return weight != 0; })) {
      mesh.set("node", JsonValue::whole(static_cast<std::int64_t>(index)));
    } else {
      mesh.set("mesh", JsonValue::whole(node.mesh));
    }
    offer("mesh", std::move(mesh));
    if (object.find("class")) offer("solid", JsonValue::boolean(true));
  }

  void readExtras(const JsonValue& extras, const ClassView* objectClass, bool visible, JsonValue& object) {
    constexpr std::string_view kNames[] = {"class", "prefab", "spawns"}, kOthers[] = {"solid", "active", "overrides"};
    JsonValue properties = JsonValue::object(), connections = JsonValue::list();
    for (const JsonValue& item : extras.items) {
      const PropertyView* property = objectClass ? objectClass->property(item.key) : nullptr;
      if (isAmong(item.key, kNames)) {
        object.add(item).items.back().text = trimmed(item.text);
      } else if (isAmong(item.key, kOthers)) {
        object.set(item.key, unpacked(item));
      } else if (sameIgnoringCase(item.key, "connections")) {
        addConnections(item, "", connections);
      } else if (sameIgnoringCase(item.key, "properties")) {
        if (const JsonValue group = unpacked(item); fields_.isObject(group)) {
          properties.items.insert(properties.items.end(), group.items.begin(), group.items.end());
        }
      } else if (objectClass && objectClass->output(item.key)) {
        addConnections(item, item.key, connections);
      } else if (property && !property->readOnly() && (extras.find("class") || item.key == "shape")) {
        const ValueKind kind = property->type.kind;
        properties.set(item.key, kind == ValueKind::String || kind == ValueKind::Object ? item : unpacked(item));
      } else if (!item.isObject() && (objectClass || !extras.find("class"))) {
        warnIfMisspelled(item, extras.find("class") ? objectClass : nullptr);
      }
    }
    if (!visible && !properties.find("visible")) properties.set("visible", JsonValue::boolean(false));
    if (!properties.items.empty()) object.set("properties", std::move(properties));
    if (!connections.items.empty()) object.set("connections", std::move(connections));
  }

  // Other programs keep their own data in extras, so a key that means nothing here cannot be a mistake.
  void warnIfMisspelled(const JsonValue& item, const ClassView* objectClass) const {
    std::vector<std::string> names{"class", "connections"};
    for (std::size_t i = 0; objectClass && i < objectClass->properties().size(); ++i)
      names.push_back(objectClass->properties()[i].name);
    for (std::size_t i = 0; objectClass && i < objectClass->outputs().size(); ++i)
      names.push_back(objectClass->outputs()[i].name);
    const std::string meant = nearestName(item.key, names);
    if (meant.empty() || item.key.size() > meant.size() + 2 || meant.size() > item.key.size() + 2) return;
    const std::string cause =
        fmt::format("{}{} is ignored. Did you mean {}?", fields_.place, inQuotes(item.key), inQuotes(meant));
    warn(Error{fields_.file(), cause, item.line}.message());
  }

  // "output, target, input, parameter, delay, times; ...", without the output if the key has named it.
  void addConnections(const JsonValue& given, std::string_view output, JsonValue& connections) {
    const JsonValue value = given.isText() && trimmed(given.text).starts_with('[') ? unpacked(given) : given;
    if (value.isObject()) return void(connections.add(value));
    if (!value.isList() && !value.isText()) return void(fields_.mustBe(given, "text or a list"));
    for (const JsonValue& item : value.items) addConnections(item, output, connections);
    for (const std::string_view entry : splitOutsideBrackets(value.text, ";\n")) {
      if (!entry.empty()) addConnection(entry, output, value, connections);
    }
  }

  void addConnection(std::string_view entry, std::string_view output, const JsonValue& at, JsonValue& connections) {
    constexpr std::string_view kFields[] = {"output", "target", "input", "parameter", "delay", "times"};
    std::vector<std::string_view> parts = splitOutsideBrackets(entry, ",");
    if (!output.empty()) parts.insert(parts.begin(), output);
    if (parts.size() < 3 || parts.size() > std::size(kFields)) {
      fields_.mistake(
          at,
          fmt::format(
              R"(write a connection as "{}target, input", and then if need be ", parameter, delay, times"; not as {})",
              output.empty() ? "output, " : "", inQuotes(entry)));
      return;
    }
    JsonValue connection = JsonValue::object();
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const bool isName = i < 3 && !parts[i].starts_with('"');
      if (!parts[i].empty()) connection.set(kFields[i], isName ? JsonValue::string(parts[i]) : unpacked(parts[i], 0));
    }
    putOnLine(connection, at.line);
    connections.add(std::move(connection));
  }

  std::span<const ModelNode> nodes_;
  std::span<const ModelLight> lights_;
  const ModelSource& source_;
  FieldReader& fields_;
  std::vector<std::vector<std::size_t>> children_;  // of the scene, and then of each node
};

}  // namespace

bool holdsEntities(const MeshModel& model) {
  return std::ranges::any_of(AssetSources::of(model).nodeExtras, [](const Extras& extras) {
    const JsonValue keys = extrasOf(extras);
    return keys.find("class") || keys.find("prefab") || keys.find("connections");
  });
}

Result<JsonValue> levelOfModel(World& world, const std::filesystem::path& file, FieldReader& fields) {
  const Result<ModelPtr> model = world.meshes().tryLoadModel(toUtf8(file));
  if (!model) return model.error();
  return ModelTranslator(*model.value(), fields).level();
}

}  // namespace tercet::detail
