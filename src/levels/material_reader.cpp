// AssetReader's materials, images and effects.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "assets/material_maps.h"
#include "core/files.h"
#include "core/text.h"
#include "levels/asset_reader.h"
#include "levels/asset_words.h"
#include "levels/parameter_notation.h"
#include "levels/wording.h"

namespace tercet::detail {
namespace {

std::vector<std::string_view> materialKeys() {
  std::vector<std::string_view> keys{"name", "alphaMode", "variables", "effect", "parameters"};
  for (const auto& field : kMaterialColors) keys.push_back(field.key);
  for (const auto& field : kMaterialNumbers) keys.push_back(field.key);
  for (const auto& field : kMaterialFlags) keys.push_back(field.key);
  for (const MaterialMap& map : kMaterialMaps) keys.push_back(map.name);
  return keys;
}

// Eight hexadecimal digits for each: red, green, blue and alpha.
bool appendPixels(std::string_view row, std::vector<Pixel>& pixels) {
  for (; row.size() >= 8; row.remove_prefix(8)) {
    std::uint32_t bits = 0;
    if (std::from_chars(row.data(), row.data() + 8, bits, 16).ptr != row.data() + 8) return false;
    const auto byte = [bits](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
    pixels.push_back({byte(24), byte(16), byte(8), byte(0)});
  }
  return row.empty();
}

RenderState readStates(FieldReader& fields, const JsonValue* words) {
  if (!words || !fields.isList(*words)) return RenderState::Opaque;
  RenderState states = RenderState::None;
  for (const JsonValue& word : words->items) {
    if (std::size_t bit = 0; fields.readChoice(word, kRenderStateWords, bit)) states = states | RenderState(1u << bit);
  }
  return states;
}

// Their names are HLSL's, in which letter case counts.
std::map<std::string, std::string> readNamedTexts(FieldReader& fields, const JsonValue* given) {
  std::map<std::string, std::string> texts;
  if (!given || (!given->isObject() && !fields.isObject(*given))) return texts;
  for (const JsonValue& item : given->items) {
    std::string text = item.text;
    if (!item.isNumber()) fields.read(item, text);
    if (!texts.emplace(item.key, text).second) fields.mistake(item, inQuotes(item.key) + " is given twice");
  }
  return texts;
}

// Those that decide how its text is read.
EffectOptions readCompileOptions(FieldReader& fields, const JsonValue& value) {
  EffectOptions options;
  options.macros = readNamedTexts(fields, value.find("macros"));
  options.bindings = readNamedTexts(fields, value.find("bindings"));
  fields.member(value, "rightHandedView", options.rightHandedView);
  if (const JsonValue* folders = value.find("includeFolders"); folders && fields.isList(*folders)) {
    for (const JsonValue& folder : folders->items) {
      std::string name;
      if (!fields.read(folder, name)) continue;
      std::ranges::replace(name, '\\', '/');
      options.includeFolders.push_back(fromUtf8(name));
    }
  }
  return options;
}

}  // namespace

MaterialPtr AssetReader::makeMaterial(const JsonValue& value) { return readMaterial(value, ""); }
MaterialPtr AssetReader::makeNamedMaterial(const JsonValue& value) { return readMaterial(value, value.key); }

MaterialPtr AssetReader::readMaterial(const JsonValue& value, std::string name) {
  if (value.isText() && !value.text.starts_with('#')) {
    if (const auto named = materials_.named.find(folded(value.text)); named != materials_.named.end())
      return named->second;
    unknownName(value, "material", {}, materials_.names);
    return nullptr;
  }
  if (!value.isObject()) {
    Color color;
    return fields_.read(value, color) ? world_.materials().color(color) : nullptr;
  }
  fields_.isObject(value, "a material", materialKeys());
  Material material{.name = std::move(name), .variables = readVariables(value)};
  fields_.member(value, "name", material.name);
  for (const auto& field : kMaterialColors) fields_.member(value, field.key, material.*field.member);
  for (const auto& field : kMaterialNumbers) fields_.member(value, field.key, material.*field.member);
  for (const auto& field : kMaterialFlags) fields_.member(value, field.key, material.*field.member);
  if (material.color.a < 1) material.alphaMode = AlphaMode::Blend;
  fields_.choice(value, "alphaMode", kAlphaModeWords, material.alphaMode);
  for (const MaterialMap& map : kMaterialMaps) {
    if (const JsonValue* given = value.find(map.name)) material.*map.member = readMap(*given);
  }
  if (const JsonValue* given = value.find("effect")) material.effect = effect(*given);
  if (const JsonValue* given = value.find("parameters"))
    material.parameters = readParameters(*given, material.effect, fields_, *this);
  return world_.materials().create(std::move(material));
}

TextureMap AssetReader::readMap(const JsonValue& value) {
  if (!value.isObject()) return {.image = image(value)};
  constexpr std::string_view kKeys[] = {"image", "scale", "offset", "rotation", "uvSet",
                                        "wrapU", "wrapV", "smooth", "mipmaps"};
  fields_.isObject(value, "a texture map", kKeys);
  TextureMap map;
  if (const JsonValue* given = value.find("image")) {
    map.image = image(*given);
  } else {
    fields_.mistake(value, R"(a texture map needs an "image")");
  }
  fields_.member(value, "scale", map.scale);
  fields_.member(value, "offset", map.offset);
  if (const JsonValue* angle = value.find("rotation")) fields_.readAngle(*angle, map.rotation);
  std::int64_t uvSet = 0;
  if (const JsonValue* given = value.find("uvSet")) fields_.readWhole(*given, uvSet, 0, 1);
  map.uvSet = static_cast<int>(uvSet);
  fields_.choice(value, "wrapU", kWrapWords, map.sampling.wrapU);
  fields_.choice(value, "wrapV", kWrapWords, map.sampling.wrapV);
  fields_.member(value, "smooth", map.sampling.smooth);
  fields_.member(value, "mipmaps", map.sampling.mipmaps);
  return map;
}

ImagePtr AssetReader::makeImage(const JsonValue& value) {
  if (value.isText()) return namesAFile(value, "image", {}, images_.names) ? loadImage(value) : nullptr;
  if (!value.isList() || value.items.empty() || value.items.size() > kMaxImageSize) {
    fields_.mustBe(value, "an image file, or a list of rows of pixels");
    return nullptr;
  }
  const std::size_t digits = value.items[0].text.size();
  Image made{static_cast<int>(digits / 8), static_cast<int>(value.items.size())};
  for (const JsonValue& row : value.items) {
    const bool fits = row.isText() && row.text.size() == digits && made.width > 0 && made.width <= kMaxImageSize;
    if (fits && appendPixels(row.text, made.pixels)) continue;
    fields_.mustBe(row, R"(a row of pixels as long as the first, each written "rrggbbaa")");
    return nullptr;
  }
  return std::make_shared<const Image>(std::move(made));
}

EffectPtr AssetReader::effectNamed(const JsonValue& name, const EffectOptions& options) {
  if (std::string checked; !fields_.read(name, checked)) return nullptr;
  const auto named = effects_.named.find(folded(name.text));
  const bool lit = sameIgnoringCase(name.text, "lit"), unlit = sameIgnoringCase(name.text, "unlit");
  if (!lit && !unlit && named == effects_.named.end())
    return namesAFile(name, "effect", kBuiltInEffectWords, effects_.names) ? loadEffect(name, options) : nullptr;
  if (options != EffectOptions())
    fields_.mistake(name, inQuotes(name.text) + R"( is compiled already: only "states" and "technique" can change it)");
  return lit ? world_.effects().lit() : unlit ? world_.effects().unlit() : named->second;
}

EffectPtr AssetReader::compileEffect(const JsonValue& value, const JsonValue& hlsl, const EffectOptions& options) {
  std::string name = "hlsl", text;
  fields_.member(value, "name", name);
  if (!fields_.read(hlsl, text)) return nullptr;
  const Result<EffectPtr> made = world_.effects().create(std::move(name), std::move(text), options);
  if (!made) fields_.mistake(hlsl, "the effect does not compile: " + made.error().message());
  return made ? made.value() : nullptr;
}

EffectPtr AssetReader::makeEffect(const JsonValue& value) {
  if (!value.isObject()) return effectNamed(value, {});
  constexpr std::string_view kKinds[] = {"effect", "hlsl"};
  constexpr std::string_view kKeys[] = {"effect", "hlsl",     "name",           "states",         "technique",
                                        "macros", "bindings", "includeFolders", "rightHandedView"};
  fields_.isObject(value, "an effect", kKeys);
  const RenderState states = readStates(fields_, value.find("states"));
  const EffectOptions options = readCompileOptions(fields_, value);
  const JsonValue* kind = fields_.kindOf(value, "an effect", kKinds);
  if (!kind) return nullptr;
  const EffectPtr base =
      sameIgnoringCase(kind->key, "effect") ? effectNamed(*kind, options) : compileEffect(value, *kind, options);
  if (!base) return nullptr;

  EffectPtr stated = world_.effects().withStates(base, states);
  const JsonValue* technique = value.find("technique");
  if (std::string checked; !technique || !fields_.read(*technique, checked)) return stated;
  const Result<EffectPtr> chosen = world_.effects().withTechnique(stated, technique->text);
  if (!chosen) fields_.mistake(*technique, chosen.error().message());
  return chosen ? chosen.value() : nullptr;
}

// Their names are HLSL's, in which letter case counts.
ShaderVariables AssetReader::readVariables(const JsonValue& owner) {
  ShaderVariables variables;
  const JsonValue* given = owner.find("variables");
  if (!given || (!given->isObject() && !fields_.isObject(*given))) return variables;
  for (const JsonValue& item : given->items) {
    Vec4 numbers(0);
    if (item.isList()) {
      fields_.readFloats(item, {&numbers.x, std::clamp<std::size_t>(item.items.size(), 1, 4)});
    } else if (Color color; item.isText()) {
      if (fields_.read(item, color)) numbers = color.rgba();
    } else {
      fields_.read(item, numbers.x);
    }
    if (!variables.emplace(item.key, numbers).second) fields_.mistake(item, inQuotes(item.key) + " is given twice");
  }
  return variables;
}

}  // namespace tercet::detail
