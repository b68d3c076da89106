#include <tercet/levels/reference.h>

#include <cmath>
#include <set>

#include "assets/material_maps.h"
#include "levels/asset_words.h"
#include "levels/class_defaults.h"
#include "levels/notation.h"
#include "levels/schema_outline.h"

namespace tercet {
namespace {

using detail::JsonValue;

JsonValue schemaWith(std::string_view keyword, JsonValue value) {
  return JsonValue::object().set(keyword, std::move(value));
}
JsonValue schemaOfType(std::string_view type) { return schemaWith("type", JsonValue::string(type)); }
JsonValue definitionCalled(std::string_view name) {
  return schemaWith("$ref", JsonValue::string("#/definitions/" + std::string(name)));
}
JsonValue listOf(JsonValue item) { return JsonValue::list().add(std::move(item)); }

template <class Names>
JsonValue oneOfWords(const Names& names) {
  JsonValue list = JsonValue::list();
  for (const auto& name : names) list.add(JsonValue::string(name));
  return names.empty() ? JsonValue::boolean(false) : schemaWith("enum", std::move(list));
}

JsonValue closedObject(JsonValue properties) {
  return schemaOfType("object")
      .set("additionalProperties", JsonValue::boolean(false))
      .set("properties", std::move(properties));
}

void expandReferences(JsonValue& value) {
  for (JsonValue& item : value.items) expandReferences(item);
  if (!value.isText() || !value.text.starts_with('@')) return;
  JsonValue reference = definitionCalled(value.text.substr(1));
  reference.key = value.key;
  value = std::move(reference);
}

JsonValue numberSchema(const ValueType& type) {
  JsonValue schema = schemaOfType(type.kind == ValueKind::Int ? "integer" : "number");
  for (const auto& [keyword, limit] : {std::pair("minimum", type.min), std::pair("maximum", type.max)}) {
    if (!std::isfinite(limit)) continue;
    schema.set(keyword, type.angle ? detail::angleToJson(static_cast<float>(limit)) : JsonValue::number(limit));
  }
  return schema;
}

// Draft 7 ignores what stands beside a $ref, so those are wrapped.
JsonValue valueSchema(const PropertyView& property) {
  const ValueType& type = property.type;
  const auto defined = [](std::string_view name) { return schemaWith("allOf", listOf(definitionCalled(name))); };
  std::vector<std::string_view> choices;
  for (const Choice& choice : type.choices) choices.emplace_back(choice.name);
  switch (type.kind) {
    case ValueKind::Bool: return schemaOfType("boolean");
    case ValueKind::Int: return choices.empty() ? numberSchema(type) : oneOfWords(choices);
    case ValueKind::Float: return numberSchema(type);
    case ValueKind::Vec2: return defined("vec2");
    case ValueKind::Vec3: return defined(property.name == "scale" ? "scale" : "vec3");
    case ValueKind::Color: return defined("color");
    case ValueKind::Rotation: return defined("rotation");
    case ValueKind::Object: return defined("reference");
    case ValueKind::Mesh: return defined("mesh");
    case ValueKind::Material: return defined("material");
    case ValueKind::Effect: return defined("effect");
    case ValueKind::Shape: return defined("shape");
    default: return schemaOfType("string");
  }
}

JsonValue materialSchema() {
  JsonValue keys = schemaWith("name", schemaOfType("string"));
  for (const auto& field : detail::kMaterialColors) keys.set(field.key, definitionCalled("color"));
  for (const auto& field : detail::kMaterialNumbers) keys.set(field.key, schemaOfType("number"));
  for (const auto& field : detail::kMaterialFlags) keys.set(field.key, schemaOfType("boolean"));
  for (const detail::MaterialMap& map : detail::kMaterialMaps) keys.set(map.name, definitionCalled("map"));
  keys.set("alphaMode", oneOfWords(detail::Words(detail::kAlphaModeWords)))
      .set("variables", definitionCalled("variables"))
      .set("effect", definitionCalled("effect"))
      .set("parameters", definitionCalled("parameters"));
  return closedObject(std::move(keys));
}

std::string definitionNameOf(const PropertyView& property) { return property.owner->name() + "." + property.name; }

// What holds for the objects of one class.
JsonValue classRule(const ClassView& view) {
  JsonValue properties = JsonValue::object();
  for (const PropertyView& property : view.properties()) {
    if (!property.readOnly()) properties.set(property.name, definitionCalled(definitionNameOf(property)));
  }
  std::vector<std::string_view> outputs;
  for (const OutputView& output : view.outputs()) outputs.emplace_back(output.name);
  JsonValue keys = schemaWith("properties", closedObject(std::move(properties)));
  keys.set("connections", schemaWith("items", schemaWith("properties", schemaWith("output", oneOfWords(outputs)))));

  // An object with neither a class nor a prefab is a plain one.
  JsonValue test = schemaWith("properties", schemaWith("class", schemaWith("const", JsonValue::string(view.name()))));
  if (&view == findClass("tercet.object").value()) {
    test.set("not", schemaWith("required", listOf(JsonValue::string("prefab"))));
  } else {
    test.set("required", listOf(JsonValue::string("class")));
  }
  return schemaWith("if", std::move(test)).set("then", schemaWith("properties", std::move(keys)));
}

void defineProperties(const ClassView& view, detail::ClassDefaults& defaults, JsonValue& definitions) {
  for (const PropertyView& property : view.properties()) {
    if (property.owner != &view || property.readOnly()) continue;
    JsonValue schema = valueSchema(property);
    if (!property.help.empty()) schema.set("description", JsonValue::string(property.help));
    if (JsonValue usual = defaults.of(view, property); usual.kind != JsonValue::Kind::Null)
      schema.set("default", std::move(usual));
    definitions.set(definitionNameOf(property), std::move(schema));
  }
}

}  // namespace

std::string levelSchema(World& world) {
  JsonValue schema = detail::parseLevelJson(detail::kSchemaOutline, "the schema's outline").value();
  expandReferences(schema);
  JsonValue& definitions = schema.items.back();
  definitions.set("materialValues", materialSchema());

  detail::ClassDefaults defaults(world);
  JsonValue rules = listOf(definitionCalled("anyObject"));
  std::set<std::string_view> classNames, inputNames;
  for (const ClassView* view : allClasses()) {
    defineProperties(*view, defaults, definitions);
    for (const InputView& input : view->inputs()) inputNames.insert(input.name);
    if (view->spawnable() && classNames.insert(view->name()).second) rules.add(classRule(*view));
  }
  definitions.set("class", oneOfWords(classNames)).set("input", oneOfWords(inputNames));
  definitions.set("object", schemaWith("allOf", std::move(rules)));
  return formatJson(schema);
}

}  // namespace tercet
