#include "levels/asset_writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "assets/animation/rig.h"
#include "assets/asset_sources.h"
#include "assets/material_maps.h"
#include "core/files.h"
#include "levels/asset_words.h"
#include "levels/notation.h"
#include "levels/parameter_notation.h"
#include "levels/wording.h"

namespace tercet::detail {
namespace {

JsonValue objectWith(std::string_view key, JsonValue value) {
  JsonValue object = JsonValue::object();
  object.set(key, std::move(value));
  return object;
}

template <class Element>
JsonValue flatten(std::span<const Element> elements) {
  return toJson(std::span(reinterpret_cast<const float*>(elements.data()), elements.size_bytes() / sizeof(float)));
}

template <class Element>
void setArray(JsonValue& part, std::string_view key, const std::vector<Element>& elements) {
  if (!elements.empty()) part.set(key, flatten<Element>(elements));
}

template <class Enum, std::size_t kCount>
JsonValue wordFor(Enum value, const std::string_view (&words)[kCount]) {
  return JsonValue::string(words[static_cast<std::size_t>(value)]);
}

void setVariables(JsonValue& owner, const ShaderVariables& variables) {
  JsonValue values = JsonValue::object();
  for (const auto& [name, value] : variables) values.set(name, toJson(value));
  if (!variables.empty()) owner.set("variables", std::move(values));
}

void setTexts(JsonValue& owner, std::string_view key, const std::map<std::string, std::string>& texts) {
  JsonValue values = JsonValue::object();
  for (const auto& [name, text] : texts) values.set(name, JsonValue::string(text));
  if (!texts.empty()) owner.set(key, std::move(values));
}

void setEffectOptions(JsonValue& owner, const EffectOptions& options, const AssetRoot& root) {
  if (!options.technique.empty()) owner.set("technique", JsonValue::string(options.technique));
  setTexts(owner, "macros", options.macros);
  setTexts(owner, "bindings", options.bindings);
  JsonValue folders = JsonValue::list();
  for (const std::filesystem::path& folder : options.includeFolders) {
    const std::u8string name = (root.folder() / folder).lexically_proximate(root.folder()).generic_u8string();
    folders.add(JsonValue::string(std::string(name.begin(), name.end())));
  }
  if (!folders.items.empty()) owner.set("includeFolders", std::move(folders));
  if (options.rightHandedView) owner.set("rightHandedView", JsonValue::boolean(true));
}

JsonValue rowsOf(std::span<const float> heights, int columns) {
  JsonValue rows = JsonValue::list();
  const auto width = static_cast<std::size_t>(columns);
  for (; !heights.empty(); heights = heights.subspan(width)) rows.add(toJson(heights.first(width)));
  return rows;
}

JsonValue describeBuiltIn(const ModelSource& source) {
  const std::string_view word = kBuiltInMeshWords[static_cast<int>(source.origin) - static_cast<int>(MeshOrigin::Box)];
  const std::span<const float> measures = source.measures;
  if (source.origin == MeshOrigin::Box) return objectWith(word, toJson(measures));
  if (source.origin == MeshOrigin::Plane) return objectWith(word, toJson(measures.first(2)));
  const bool sphere = source.origin == MeshOrigin::Sphere;
  JsonValue round = objectWith(word, sphere ? JsonValue::number(measures[0]) : toJson(measures.first(2)));
  if (const float segments = measures[sphere ? 1 : 2]; segments != 32)
    round.set("segments", JsonValue::number(segments));
  return round;
}

bool isFieldOf(const HeightField& field, const MeshPtr& mesh) {
  if (!mesh) return false;
  const ModelSource& source = AssetSources::of(mesh->model());
  return source.origin == MeshOrigin::Terrain && source.columns == field.columns && source.heights == field.heights &&
         Vec2(source.measures[0], source.measures[1]) == field.size;
}

}  // namespace

JsonValue AssetWriter::Table::add(JsonValue entry, std::string_view wantedName) {
  std::string name(wantedName);
  for (std::size_t number = entries.items.size() + 1; name.empty() || !foldedNames.insert(folded(name)).second;
       ++number) {
    name = fmt::format("{}{}", stem, number);
  }
  entries.set(name, std::move(entry));
  return JsonValue::string(name);
}

template <class Describe>
JsonValue AssetWriter::once(const void* asset, const Describe& describe) {
  if (!asset) return {};
  if (const auto known = described_.find(asset); known != described_.end()) return known->second;
  return described_.emplace(asset, describe()).first->second;
}

void AssetWriter::moveTablesTo(JsonValue& level) {
  for (Table* table : {&images_, &effects_, &materials_, &meshes_, &shapes_}) {
    if (!table->entries.items.empty()) level.set(table->key, std::move(table->entries));
  }
}

JsonValue AssetWriter::pathOf(const std::filesystem::path& file) const {
  const std::u8string path = file.lexically_proximate(folder_).generic_u8string();
  const bool bareWord = path.find_first_of(u8"./") == std::u8string::npos;
  return JsonValue::string((bareWord ? "./" : "") + std::string(path.begin(), path.end()));
}

JsonValue AssetWriter::image(const ImagePtr& picture) {
  return once(picture.get(), [&] { return describeImage(picture); });
}

JsonValue AssetWriter::mesh(const MeshPtr& drawn) {
  return once(drawn.get(), [&] { return describeMesh(drawn); });
}

JsonValue AssetWriter::describeMesh(const MeshPtr& drawn) {
  const MeshModel& model = drawn->model();
  const ModelSource& source = AssetSources::of(model);
  if (const Rig* rig = Rig::of(drawn.get())) {
    if (source.origin == MeshOrigin::File)
      return objectWith("file", pathOf(source.file)).set("animated", JsonValue::boolean(true));
    if (rig->posed()) losses_.emplace_back("the bones, clips and morph targets of a model that was made in code");
  }
  switch (source.origin) {
    case MeshOrigin::Placeholder: losses_.emplace_back("the name of its missing model"); [[fallthrough]];
    case MeshOrigin::Arrays: return meshes_.add(describeParts(*drawn));
    case MeshOrigin::File:
      for (int index = 0; index < model.meshCount(); ++index) {
        if (model.mesh(index) != drawn) continue;
        if (model.nodes().size() == 1 && model.merged() == drawn) break;
        return objectWith("file", pathOf(source.file)).set("mesh", JsonValue::whole(index));
      }
      return pathOf(source.file);
    case MeshOrigin::Terrain: {
      JsonValue terrain =
          objectWith("terrain", source.file.empty() ? rowsOf(source.heights, source.columns) : pathOf(source.file));
      terrain.set("size", toJson(Vec2(source.measures[0], source.measures[1])));
      if (!source.file.empty()) terrain.set("height", JsonValue::number(source.measures[2]));
      return meshes_.add(std::move(terrain));
    }
    default: return describeBuiltIn(source);
  }
}

JsonValue AssetWriter::describeParts(const BaseMesh& drawn) {
  JsonValue parts = JsonValue::list();
  for (const MeshData& data : drawn.parts()) {
    JsonValue part = JsonValue::object();
    setArray(part, "positions", data.positions);
    setArray(part, "normals", data.normals);
    setArray(part, "tangents", data.tangents);
    setArray(part, "uv0", data.uv0);
    setArray(part, "uv1", data.uv1);
    setArray(part, "colors", data.colors);
    if (!data.indices.empty()) part.set("indices", toJson(data.indices));
    if (data.topology != Topology::Triangles) part.set("topology", wordFor(data.topology, kTopologyWords));
    if (data.material) part.set("material", material(data.material));
    parts.add(std::move(part));
  }
  JsonValue whole = objectWith("parts", std::move(parts));
  setVariables(whole, drawn.variables());
  return whole;
}

JsonValue AssetWriter::material(const MaterialPtr& values) {
  return once(values.get(), [&] {
    if (world_.materials().color(values->color) == values) return toJson(values->color);
    JsonValue name = materials_.add(describeMaterial(*values), values->name.starts_with('#') ? "" : values->name);
    if (name.text != values->name) materials_.entries.items.back().set("name", JsonValue::string(values->name));
    return name;
  });
}

JsonValue AssetWriter::describeMaterial(const Material& values) {
  const Material usual;
  JsonValue out = JsonValue::object();
  for (const auto& [key, member] : kMaterialColors) {
    if (values.*member != usual.*member) out.set(key, toJson(values.*member));
  }
  for (const auto& [key, member] : kMaterialNumbers) {
    if (values.*member != usual.*member) out.set(key, JsonValue::number(values.*member));
  }
  for (const auto& [key, member] : kMaterialFlags) {
    if (values.*member != usual.*member) out.set(key, JsonValue::boolean(values.*member));
  }
  if (values.alphaMode != (values.color.a < 1 ? AlphaMode::Blend : AlphaMode::Opaque)) {
    out.set("alphaMode", wordFor(values.alphaMode, kAlphaModeWords));
  }
  for (const MaterialMap& map : kMaterialMaps) {
    if ((values.*map.member).image) out.set(map.name, describeMap(values.*map.member));
  }
  setVariables(out, values.variables);
  if (values.effect) out.set("effect", effect(values.effect));
  if (JsonValue parameters = writeParameters(values.parameters, values.effect, *this); !parameters.items.empty())
    out.set("parameters", std::move(parameters));
  return out;
}

JsonValue AssetWriter::describeMap(const TextureMap& map) {
  const TextureMap usual;
  JsonValue out = objectWith("image", image(map.image));
  if (map.scale != usual.scale) out.set("scale", toJson(map.scale));
  if (map.offset != usual.offset) out.set("offset", toJson(map.offset));
  if (map.rotation != 0) out.set("rotation", angleToJson(map.rotation));
  if (map.uvSet != 0) out.set("uvSet", JsonValue::whole(1));
  if (map.sampling.wrapU != Wrap::Repeat) out.set("wrapU", wordFor(map.sampling.wrapU, kWrapWords));
  if (map.sampling.wrapV != Wrap::Repeat) out.set("wrapV", wordFor(map.sampling.wrapV, kWrapWords));
  if (!map.sampling.smooth) out.set("smooth", JsonValue::boolean(false));
  if (!map.sampling.mipmaps) out.set("mipmaps", JsonValue::boolean(false));
  return out.items.size() == 1 ? out.items[0] : out;
}

JsonValue AssetWriter::describeImage(const ImagePtr& image) {
  if (const std::filesystem::path file = AssetSources::fileOf(world_.materials(), image); !file.empty())
    return pathOf(file);
  if (AssetSources::isPlaceholder(world_.materials(), image)) losses_.emplace_back("the name of its missing image");
  JsonValue rows = JsonValue::list();
  for (int y = 0; y < image->height; ++y) {
    std::string row;
    for (int x = 0; x < image->width; ++x) {
      const Pixel p = image->at(x, y);
      row += fmt::format("{:02x}{:02x}{:02x}{:02x}", p.r, p.g, p.b, p.a);
    }
    rows.add(JsonValue::string(row));
  }
  return images_.add(std::move(rows));
}

JsonValue AssetWriter::effect(const EffectPtr& shaders) {
  return once(shaders.get(), [&] {
    using Origin = EffectSource::Origin;
    const EffectSource source = AssetSources::of(world_.effects(), *shaders);
    if (source.origin == Origin::Unknown) {
      losses_.emplace_back("its effect, which failed to load or belongs to another world");
      return JsonValue();
    }
    const bool inlined = source.origin == Origin::Text;
    JsonValue out =
        inlined ? objectWith("name", JsonValue::string(shaders->name())).set("hlsl", JsonValue::string(source.hlsl))
        : source.origin == Origin::File
            ? objectWith("effect", pathOf(source.file))
            : objectWith("effect", JsonValue::string(source.origin == Origin::Lit ? "lit" : "unlit"));
    if (shaders->states() != RenderState::Opaque) {
      JsonValue states = JsonValue::list();
      for (std::size_t bit = 0; bit < std::size(kRenderStateWords); ++bit) {
        if (has(shaders->states(), RenderState(1u << bit))) states.add(wordFor(bit, kRenderStateWords));
      }
      out.set("states", std::move(states));
    }
    setEffectOptions(out, shaders->options(), world_.assetRoot());
    return out.items.size() == 1 ? out.items[0] : effects_.add(std::move(out));
  });
}

JsonValue AssetWriter::shape(const Shape& solid, const MeshPtr& ownMesh) {
  const Vec3 size = solid.size();
  const bool centered = solid.center() == Vec3(0);
  const std::string_view word = solid.field() ? "" : kFittedShapeWords[static_cast<std::size_t>(solid.kind())];
  JsonValue out;
  switch (solid.kind()) {
    case Shape::Kind::None: return out;
    case Shape::Kind::Box: out = objectWith(word, toJson(size)); break;
    case Shape::Kind::Sphere: out = objectWith(word, JsonValue::number(size.x / 2)); break;
    case Shape::Kind::Capsule: out = objectWith(word, toJson(Vec2(size.x / 2, size.y))); break;
    default:
      if (centered && solid.field() && isFieldOf(*solid.field(), ownMesh)) return JsonValue::string("mesh");
      if (centered && ownMesh && solid.mesh() == ownMesh) return JsonValue::string(word);
      out = solid.mesh() ? objectWith(word, mesh(solid.mesh())) : describePoints(solid);
      if (!centered && out.isText()) out = objectWith("shape", out);
  }
  if (!centered) out.set("center", toJson(solid.center()));
  return out;
}

JsonValue AssetWriter::describePoints(const Shape& solid) {
  if (const HeightField* field = solid.field()) {
    return once(field, [&] {
      return shapes_.add(
          objectWith("heightField", rowsOf(field->heights, field->columns)).set("size", toJson(field->size)));
    });
  }
  return once(solid.points().data(), [&] {
    if (solid.kind() == Shape::Kind::TriangleMesh) {
      return shapes_.add(objectWith("triangles", flatten(solid.points())).set("indices", toJson(solid.indices())));
    }
    // Finding the hull again may put its corners in another order.
    std::vector<Vec3> corners(solid.points().begin(), solid.points().end());
    std::ranges::sort(corners, {}, [](Vec3 p) { return std::array{p.x, p.y, p.z}; });
    return shapes_.add(objectWith("hull", flatten<Vec3>(corners)));
  });
}

}  // namespace tercet::detail
