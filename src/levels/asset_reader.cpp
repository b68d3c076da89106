#include "levels/asset_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "assets/asset_sources.h"
#include "assets/find_asset.h"
#include "core/files.h"
#include "levels/wording.h"

namespace tercet::detail {
namespace {

Shape::Kind kindThatSuits(MeshOrigin origin) {
  switch (origin) {
    case MeshOrigin::Box: return Shape::Kind::Box;
    case MeshOrigin::Sphere: return Shape::Kind::Sphere;
    case MeshOrigin::Capsule: return Shape::Kind::Capsule;
    case MeshOrigin::Cylinder: return Shape::Kind::ConvexHull;
    case MeshOrigin::Terrain: return Shape::Kind::HeightField;
    default: return Shape::Kind::TriangleMesh;
  }
}

Shape fitShape(const MeshPtr& mesh, Shape::Kind kind) {
  const ModelSource& source = AssetSources::of(mesh->model());
  const auto [first, second, third] = source.measures;
  if (kind == Shape::Kind::Sphere && source.origin == MeshOrigin::Sphere) return Shape::sphere(first);
  if (kind == Shape::Kind::Capsule && source.origin == MeshOrigin::Capsule) return Shape::capsule(first, second);
  if (kind != Shape::Kind::HeightField) return Shape::fromMesh(mesh, kind);
  const int rows = static_cast<int>(source.heights.size()) / source.columns;
  return Shape::heightField({source.columns, rows, source.heights, {first, second}});
}

}  // namespace

Result<std::filesystem::path> findBeside(const std::filesystem::path& folder, const AssetRoot& root,
                                         std::string_view name) {
  Result<std::filesystem::path> beside = findAsset(folder, name);
  if (beside) return root.find(toUtf8(beside.value()));
  Result<std::filesystem::path> rooted = root.find(name);
  if (rooted) return rooted;
  if (beside.error().cause != rooted.error().cause) {
    return beside.error().cause == "no such file" ? rooted.error() : beside.error();
  }
  // A file with nearly that name is the likeliest meaning.
  const std::filesystem::path wanted = fromUtf8(beside.error().file);
  std::vector<std::string> neighbours;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(wanted.parent_path(), error), end;
       !error && entry != end && neighbours.size() < 2000; entry.increment(error)) {
    neighbours.push_back(toUtf8(entry->path().filename()));
  }
  std::ranges::sort(neighbours);
  const std::vector<std::string_view> names(neighbours.begin(), neighbours.end());
  std::string places = " in " + toUtf8(folder);
  if (!std::filesystem::equivalent(folder, root.folder(), error)) places += " or " + toUtf8(root.folder());
  if (fromUtf8(name).is_absolute()) places.clear();
  return Error{.cause = fmt::format("{}{}.{}", beside.error().cause, places, advice(toUtf8(wanted.filename()), names))};
}

Shape FittedShapes::of(const MeshPtr& mesh, Shape::Kind kind, bool needsVolume) {
  if (kind == Shape::Kind::None) {
    kind = kindThatSuits(AssetSources::of(mesh->model()).origin);
    if (needsVolume && kind == Shape::Kind::TriangleMesh) kind = Shape::Kind::ConvexHull;
  }
  const auto [entry, isNew] = shapes_.try_emplace({mesh, kind});
  if (isNew) entry->second = fitShape(mesh, kind);
  return entry->second;
}

template <class Asset>
Asset AssetReader::shared(Table<Asset>& table, const JsonValue& value, Asset (AssetReader::*make)(const JsonValue&)) {
  if (value.kind == JsonValue::Kind::Null) return {};
  if (value.isText()) {
    if (const auto named = table.named.find(folded(value.text)); named != table.named.end()) return named->second;
  }
  if (const auto met = table.met.find(&value); met != table.met.end()) return met->second;
  std::string description = compactJson(value);
  if (const auto known = table.described.find(description); known != table.described.end())
    return table.met[&value] = known->second;
  const std::size_t before = fields_.mistakeCount();
  Asset made = (this->*make)(value);
  if (fields_.mistakeCount() == before) table.described.emplace(std::move(description), made);
  return table.met[&value] = made;
}

template <class Asset>
void AssetReader::readTable(const JsonValue* entries, Table<Asset>& table,
                            Asset (AssetReader::*make)(const JsonValue&)) {
  if (!entries || !fields_.isObject(*entries)) return;
  for (const JsonValue& entry : entries->items) {
    Asset made = (this->*make)(entry);
    table.named.emplace(folded(entry.key), std::move(made));
    table.names.emplace_back(entry.key);
  }
}

// Each table comes after those that it may refer to.
void AssetReader::readTables(const JsonValue& level) {
  readTable(level.find("images"), images_, &AssetReader::makeImage);
  readTable(level.find("effects"), effects_, &AssetReader::makeEffect);
  readTable(level.find("materials"), materials_, &AssetReader::makeNamedMaterial);
  readTable(level.find("meshes"), meshes_, &AssetReader::makeMesh);
  readTable(level.find("shapes"), shapes_, &AssetReader::makeShape);
}

MeshPtr AssetReader::mesh(const JsonValue& value) { return shared(meshes_, value, &AssetReader::makeMesh); }
MaterialPtr AssetReader::material(const JsonValue& value) {
  return shared(materials_, value, &AssetReader::makeMaterial);
}
EffectPtr AssetReader::effect(const JsonValue& value) { return shared(effects_, value, &AssetReader::makeEffect); }
ShapeChoice AssetReader::shape(const JsonValue& value) { return shared(shapes_, value, &AssetReader::makeShape); }
ImagePtr AssetReader::image(const JsonValue& value) { return shared(images_, value, &AssetReader::makeImage); }

template <class Asset, class Load>
Asset AssetReader::fromFile(const JsonValue& name, std::string_view what, const Load& load) {
  if (std::string checked; !fields_.read(name, checked)) return {};
  const std::string subject = fmt::format("the {} {}", what, inQuotes(name.text));
  if (!failedFiles_.contains(subject)) {
    const Result<std::filesystem::path> path = findBeside(folder_, world_.assetRoot(), name.text);
    const Result<Asset> asset = path ? load(toUtf8(path.value())) : Result<Asset>(path.error());
    if (asset) return asset.value();
    failedFiles_[subject] = asset.error().message();
  }
  fields_.mistake(name, fmt::format("{} cannot be loaded: {}", subject, failedFiles_[subject]));
  return {};
}

// A bare word is taken for a misspelled name, and not for a file.
bool AssetReader::namesAFile(const JsonValue& name, std::string_view what, Words builtIn, Words named) {
  if (name.text.find_first_of("./\\") != std::string::npos) return true;
  unknownName(name, what, builtIn, named);
  return false;
}

void AssetReader::unknownName(const JsonValue& name, std::string_view what, Words builtIn, Words named) {
  std::vector<std::string_view> known(builtIn.begin(), builtIn.end());
  known.insert(known.end(), named.begin(), named.begin() + std::min<std::ptrdiff_t>(std::ssize(named), 2000));
  fields_.mistake(
      name, fmt::format("there is no {} {}.{}", what, inQuotes(name.text), advice(name.text, known, "There are")));
}

ModelPtr AssetReader::loadModel(const JsonValue& name) {
  JsonValue shipped = name;
  if (name.isText()) shipped.text = AssetSources::modelFileFor(world_.meshes(), name.text);
  return fromFile<ModelPtr>(shipped, "model",
                            [&](const std::string& file) { return world_.meshes().tryLoadModel(file); });
}

ImagePtr AssetReader::loadImage(const JsonValue& name) {
  return fromFile<ImagePtr>(name, "image",
                            [&](const std::string& file) { return world_.materials().tryLoadImage(file); });
}

EffectPtr AssetReader::loadEffect(const JsonValue& name, const EffectOptions& options) {
  return fromFile<EffectPtr>(name, "effect",
                             [&](const std::string& file) { return world_.effects().tryLoad(file, options); });
}

}  // namespace tercet::detail
