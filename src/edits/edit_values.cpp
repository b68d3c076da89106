#include "edits/edit_values.h"

#include "assets/asset_sources.h"
#include "levels/values.h"

namespace tercet::detail {
namespace {

// Reads with the same code, and so the same checks, as a level.
template <class Asset, class Read>
Result<Asset> readAssetText(const AssetText& text, World& world, const Read& read) {
  const Result<JsonValue> json = parseLevelJson(text.json, "", 0);
  if (!json) return json.error();
  std::vector<Error> mistakes;
  FieldReader fields("", mistakes);
  FittedShapes fitted;
  AssetReader assets(world, fields, world.assetRoot().folder(), fitted);
  Result<Asset> asset = read(json.value(), assets, fitted);
  if (!mistakes.empty()) return mistakes[0];
  return asset;
}

Result<Value> assetFrom(const AssetText& text, ValueKind kind, World& world, const MeshPtr& ownMesh) {
  return readAssetText<Value>(text, world,
                              [&](const JsonValue& json, AssetReader& assets, FittedShapes& fitted) -> Result<Value> {
                                if (kind == ValueKind::Mesh) return Value(assets.mesh(json));
                                if (kind == ValueKind::Material) return Value(assets.material(json));
                                if (kind == ValueKind::Effect) return Value(assets.effect(json));
                                if (kind != ValueKind::Shape) return Error{.cause = "an asset cannot be given there"};
                                const ShapeChoice choice = assets.shape(json);
                                if (!choice.fitted) return Value(choice.shape);
                                if (!ownMesh) return Error{.cause = "there is no mesh to fit the shape to"};
                                return Value(fitted.of(ownMesh, *choice.fitted));
                              });
}

bool isMadeFromArrays(const MeshPtr& mesh) {
  if (!mesh) return false;
  const MeshOrigin origin = AssetSources::of(mesh->model()).origin;
  return origin == MeshOrigin::Arrays || origin == MeshOrigin::Placeholder || origin == MeshOrigin::Terrain;
}

std::optional<EditValue> assetTextOf(const Value& asset, World& world, const MeshPtr& ownMesh) {
  // Writing those out only to find that they need a table could take seconds.
  if (asset.kind() == ValueKind::Mesh && isMadeFromArrays(asset.as<MeshPtr>())) return std::nullopt;
  AssetWriter writer(world, world.assetRoot().folder());
  const JsonValue json = writeValue(asset, {}, writer, ownMesh);
  JsonValue tables = JsonValue::object();
  writer.moveTablesTo(tables);
  if (!tables.items.empty() || !writer.takeLosses().empty()) return std::nullopt;
  return AssetText{compactJson(json)};
}

}  // namespace

AssetText AssetText::named(std::string_view name) { return {compactJson(JsonValue::string(name))}; }

Result<Value> resolveValue(const EditValue& given, ValueKind kind, const Successors& successors,
                           const MeshPtr& ownMesh) {
  return std::visit(
      [&]<class T>(const T& held) -> Result<Value> {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return Value();
        } else if constexpr (std::is_same_v<T, ObjectId>) {
          const Result<Ref<Spatial>> object = held.empty() ? Ref<Spatial>() : successors.require(held, "object named");
          if (!object) return object.error();
          return Value(object.value());
        } else if constexpr (std::is_same_v<T, AssetText>) {
          return assetFrom(held, kind, successors.world(), ownMesh);
        } else if constexpr (std::is_same_v<T, ValueOf>) {
          const Result<Ref<Spatial>> object = successors.require(held.object, "object to copy from");
          if (!object) return object.error();
          return getProperty(*object.value(), held.property);
        } else if constexpr (std::is_same_v<T, std::vector<double>>) {
          return Error{.cause = "only an effect's parameter takes a list of numbers"};
        } else {
          return Value(held);
        }
      },
      given);
}

Result<ImagePtr> resolveImage(const EditValue& given, World& world) {
  if (std::holds_alternative<std::monostate>(given)) return ImagePtr();
  const auto* text = std::get_if<AssetText>(&given);
  if (!text) return Error{.cause = "expected an image"};
  return readAssetText<ImagePtr>(
      *text, world, [](const JsonValue& json, AssetReader& assets, FittedShapes&) { return assets.image(json); });
}

std::optional<EditValue> editValueOf(const Value& value, World& world, const MeshPtr& ownMesh) {
  switch (value.kind()) {
    case ValueKind::None: return EditValue();
    case ValueKind::Bool: return value.as<bool>();
    case ValueKind::Int: return value.as<std::int64_t>();
    case ValueKind::Float: return value.as<float>();
    case ValueKind::String: return value.as<std::string>();
    case ValueKind::Vec2: return value.as<Vec2>();
    case ValueKind::Vec3: return value.as<Vec3>();
    case ValueKind::Color: return value.as<Color>();
    case ValueKind::Rotation: return value.as<Quat>();
    case ValueKind::Object: return idOf(value.as<Ref<Spatial>>());
    default: return assetTextOf(value, world, ownMesh);
  }
}

std::optional<EditValue> withTechnique(const EffectPtr& effect, std::string_view technique, World& world) {
  AssetWriter writer(world, world.assetRoot().folder());
  const JsonValue name = writer.effect(effect);
  if (!name.isText()) return std::nullopt;
  JsonValue tables = JsonValue::object();
  writer.moveTablesTo(tables);
  JsonValue whole = tables.items.empty() ? JsonValue::object().set("effect", name) : tables.items[0].items[0];
  whole.key.clear();
  std::erase_if(whole.items, [](const JsonValue& item) { return item.key == "technique"; });
  return AssetText{compactJson(whole.set("technique", JsonValue::string(technique)))};
}

}  // namespace tercet::detail
