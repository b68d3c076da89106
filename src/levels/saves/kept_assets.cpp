#include "levels/saves/kept_assets.h"

#include <algorithm>
#include <bit>

#include "levels/draft.h"
#include "levels/parameter_notation.h"
#include "levels/values.h"

namespace tercet::detail {
namespace {

// In the order of ValueKind.
constexpr std::string_view kKeptKindWords[] = {"mesh", "material", "effect", "shape"};

// Files are named from here, so that a game can be moved with its saves intact.
std::filesystem::path folderOfKeptFiles(const World& world) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(world.assetRoot().folder(), error);
  return error ? world.assetRoot().folder() : real;
}

std::uint32_t appendKept(JsonValue& list, JsonValue item) {
  list.add(std::move(item));
  return static_cast<std::uint32_t>(list.items.size() - 1);
}

std::span<const JsonValue> keptList(const JsonValue& kept, std::string_view key) {
  const JsonValue* list = kept.find(key);
  return list ? list->items : std::span<const JsonValue>();
}

Value readKeptAsset(const JsonValue& entry, LevelFile& file) {
  const JsonValue* described = file.fields.kindOf(entry, "an asset", kKeptKindWords);
  if (!described) return {};
  const auto index = std::ranges::find(kKeptKindWords, described->key) - std::begin(kKeptKindWords);
  if (index == std::ssize(kKeptKindWords)) return {};
  const ValueType type{static_cast<ValueKind>(static_cast<int>(ValueKind::Mesh) + index)};
  return readValue(*described, type, file.fields, file.assets).value_or(Value());
}

}  // namespace

AssetKeeper::AssetKeeper(World& world) : writer_(world, folderOfKeptFiles(world)) {}

AssetKeeper::Key AssetKeeper::keyOf(const Value& value) {
  switch (value.kind()) {
    case ValueKind::Mesh: return {value.as<MeshPtr>().get(), {}, {}};
    case ValueKind::Material: return {value.as<MaterialPtr>().get(), {}, {}};
    case ValueKind::Effect: return {value.as<EffectPtr>().get(), {}, {}};
    default: break;
  }
  const auto shape = value.as<Shape>();
  const Vec3 size = shape.size(), center = shape.center();
  if (!shape) return {};
  return {
      shape.field() ? static_cast<const void*>(shape.field()) : shape.points().data(), shape.kind(),
      std::bit_cast<std::array<std::uint32_t, 6>>(std::array{size.x, size.y, size.z, center.x, center.y, center.z})};
}

std::uint32_t AssetKeeper::asset(const Value& value) {
  const Key key = keyOf(value);
  if (key == Key()) return kNone;
  const auto [entry, isNew] = numbers_.try_emplace(key);
  if (!isNew) return entry->second;
  held_.push_back(value);
  JsonValue described = JsonValue::object();
  described.set(kKeptKindWords[static_cast<int>(value.kind()) - static_cast<int>(ValueKind::Mesh)],
                writeValue(value, {}, writer_));
  return entry->second = appendKept(assets_, std::move(described));
}

std::uint32_t AssetKeeper::image(const ImagePtr& picture) {
  return picture ? appendKept(images_, writer_.image(picture)) : kNone;
}

std::uint32_t AssetKeeper::parameters(const ParameterValues& values) {
  return values.empty() ? kNone : appendKept(parameters_, writeParameters(values, nullptr, writer_));
}

std::uint32_t AssetKeeper::screenEffects(std::span<const ScreenEffect> effects) {
  return effects.empty() ? kNone : appendKept(screenEffects_, writeScreenEffects(effects, writer_));
}

// The level has one object for each, which spawns it.
std::uint32_t AssetKeeper::prefab(const Prefab& held, const ClassView& holder) {
  if (!held) return kNone;
  const auto next = static_cast<std::uint32_t>(holders_.objects.size());
  const auto [entry, isNew] = numbers_.try_emplace(Key{Blueprint::of(held).get(), {}, {}}, next);
  if (isNew) holders_.objects.push_back({.objectClass = &holder, .order = next, .spawns = Blueprint::of(held)});
  return entry->second;
}

Result<std::string> AssetKeeper::text(Losses& losses) && {
  JsonValue kept = JsonValue::object(), root = JsonValue::object();
  kept.set("assets", std::move(assets_)).set("images", std::move(images_));
  kept.set("parameters", std::move(parameters_)).set("screenEffects", std::move(screenEffects_));
  root.set("kept", std::move(kept));
  const Result<JsonValue> level = levelJson(holders_, writer_, losses, std::move(root));
  if (!level) return level.error();
  return compactJson(level.value());
}

Result<KeptAssets> KeptAssets::read(World& world, std::string_view text) {
  Result<JsonValue> root = parseLevelJson(text, "", 0);
  if (!root || root.value().items.empty()) return Error{.cause = "is damaged: its assets make no sense"};
  std::vector<JsonValue>& sections = root.value().items;
  const JsonValue lists = std::move(sections.front());
  sections.erase(sections.begin());

  KeptAssets kept;
  std::vector<Error> mistakes;
  LevelFiles files(world, mistakes);
  const PrefabSource source = files.adopt(folderOfKeptFiles(world) / "saved game.json", std::move(root).value());
  std::optional<Draft> draft = source ? draftOf(files, source, LoadAs::Level) : std::nullopt;
  if (draft) {
    const std::shared_ptr<const Blueprint> holders = link(world, files, *draft);
    for (std::size_t i = 0; mistakes.empty() && i < holders->objects.size(); ++i)
      kept.prefabs.push_back(Blueprint::wrap(holders->objects[i].spawns));
    LevelFile& file = *source.file;
    for (const JsonValue& entry : keptList(lists, "assets")) kept.assets.push_back(readKeptAsset(entry, file));
    for (const JsonValue& entry : keptList(lists, "images")) kept.images.push_back(file.assets.image(entry));
    for (const JsonValue& entry : keptList(lists, "parameters"))
      kept.parameters.push_back(readParameters(entry, nullptr, file.fields, file.assets));
    for (const JsonValue& entry : keptList(lists, "screenEffects"))
      kept.screenEffects.push_back(readScreenEffects(entry, file.fields, file.assets));
  }
  if (!mistakes.empty()) return Error{.cause = "needs an asset or a prefab that cannot be had: " + mistakes[0].cause};
  return kept;
}

}  // namespace tercet::detail
