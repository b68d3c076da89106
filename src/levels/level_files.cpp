#include "levels/level_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "assets/find_asset.h"
#include "core/files.h"
#include "core/text.h"
#include "levels/blueprint.h"
#include "levels/model_level.h"

namespace tercet::detail {
namespace {

Result<JsonValue> readJsonFile(const std::filesystem::path& path) {
  const Result<std::vector<std::byte>> bytes = readFile(path);
  if (!bytes) return bytes.error();
  const Result<std::string> text = decodeText(bytes.value(), toUtf8(path));
  if (!text) return text.error();
  if (text.value().starts_with("version https://git-lfs")) {
    return Error{toUtf8(path), "is a Git LFS pointer, not the level; run \"git lfs pull\""};
  }
  return parseLevelJson(text.value(), toUtf8(path));
}

// A later version may mean anything by its keys, so nothing else is said of it.
bool checkVersion(FieldReader& fields, const JsonValue& root) {
  if (!root.isObject()) return fields.mistake(root, R"(a level is an object, such as {"version": 1, "objects": []})");
  const JsonValue* version = root.find("version");
  if (!version && root.find("asset")) return fields.mistake(root, "is glTF; give it a name that ends in .gltf");
  if (!version) return !fields.mistake(root, fmt::format(R"(a level needs "version": {})", kLevelVersion));
  if (version->isNumber() && version->asDouble() > kLevelVersion) {
    return fields.mistake(*version, fmt::format("is a level of version {}; this Tercet reads version {}",
                                                version->describe(), kLevelVersion));
  }
  if (!version->isNumber() || version->asDouble() != kLevelVersion) fields.mustBe(*version, "1");
  return true;
}

Result<PrefabSource> prefabIn(LevelFile& file, std::string_view name) {
  if (const auto found = file.prefabs.find(folded(name)); found != file.prefabs.end())
    return PrefabSource{&file, found->second};
  std::vector<std::string_view> names;
  if (const JsonValue* table = file.root.find("prefabs")) {
    for (std::size_t i = 0; i < table->items.size() && i < 2000; ++i) names.emplace_back(table->items[i].key);
  }
  return Error{.cause = fmt::format("{} has no prefab {}.{}", toUtf8(file.path.filename()), inQuotes(name),
                                    advice(name, names, "Its prefabs"))};
}

// Assets are made once, however often they are met, so they count as one.
std::uint64_t valuesIn(const JsonValue& value) {
  std::uint64_t count = 1 + (value.text.size() + value.key.size()) / 32;
  if (isAmong(value.key, Words(kShorthandKeys).subspan(3))) return 1;
  for (const JsonValue& item : value.items) count += valuesIn(item);
  return count;
}

}  // namespace

LevelFile::LevelFile(World& world, const std::filesystem::path& file, std::vector<Error>& mistakes,
                     FittedShapes& fitted)
    : path(file),
      isModel(isModelFile(file)),
      fields(toUtf8(file), mistakes),
      assets(world, fields, file.parent_path(), fitted) {
  fields.numbersAreBools = isModel;
}

std::string PrefabSource::name() const { return isWholeFile() ? toUtf8(file->path.stem()) : json->key; }

LevelFile& LevelFiles::fileAt(const std::filesystem::path& path) {
  const auto [entry, isNew] = files_.try_emplace(path, world_, path, mistakes_, fitted);
  LevelFile& file = entry->second;
  if (isNew) takeRoot(file, file.isModel ? levelOfModel(world_, file.path, file.fields) : readJsonFile(file.path));
  return file;
}

PrefabSource LevelFiles::adopt(const std::filesystem::path& path, JsonValue root) {
  LevelFile& file = files_.try_emplace(path, world_, path, mistakes_, fitted).first->second;
  takeRoot(file, std::move(root));
  return file.root.isObject() ? PrefabSource{&file, &file.root} : PrefabSource();
}

void LevelFiles::takeRoot(LevelFile& file, Result<JsonValue> root) {
  if (!root) return mistakes_.push_back(root.error());
  if (!checkVersion(file.fields, root.value())) return;
  file.root = std::move(root).value();

  constexpr std::string_view kKeys[] = {"version", "objects",   "prefabs", "background", "sun",
                                        "ambient", "gravity",   "solid",   "external",   "deliveries",
                                        "meshes",  "materials", "effects", "shapes",     "images",
                                        "$schema", "sky",       "fog",     "exposure",   "toneMapping"};
  file.fields.isObject(file.root, "a level", kKeys);
  file.assets.readTables(file.root);
  if (const JsonValue* table = file.root.find("prefabs"); table && file.fields.isObject(*table)) {
    for (const JsonValue& entry : table->items) file.prefabs.emplace(folded(entry.key), &entry);
  }
}

// A file that is there but cannot be read has given its own mistake, and so gives no prefab and no error.
Result<PrefabSource> LevelFiles::locate(const std::filesystem::path& folder, std::string_view name) {
  Result<std::filesystem::path> path = findBeside(folder, world_.assetRoot(), name);
  const std::size_t mark = path ? std::string_view::npos : name.rfind('#');
  if (mark != std::string_view::npos) path = findBeside(folder, world_.assetRoot(), name.substr(0, mark));
  if (!path) return Error{std::string(name.substr(0, mark)), path.error().message()};
  LevelFile& file = fileAt(path.value());
  if (!file.root.isObject()) return PrefabSource();
  return mark == std::string_view::npos ? PrefabSource{&file, &file.root} : prefabIn(file, name.substr(mark + 1));
}

PrefabSource LevelFiles::open(std::string_view name) {
  const Result<PrefabSource> source = locate(world_.assetRoot().folder(), name);
  if (!source) mistakes_.push_back(source.error());
  return source ? source.value() : PrefabSource();
}

PrefabSource LevelFiles::find(LevelFile& from, const JsonValue& name) {
  if (std::string checked; !from.fields.read(name, checked)) return {};
  auto known = found_.find({&from, name.text});
  if (known == found_.end()) {
    const bool own = from.prefabs.contains(folded(name.text)) || name.text.find_first_of("./\\") == std::string::npos;
    known = found_
                .emplace(std::pair(&from, name.text),
                         own ? prefabIn(from, name.text) : locate(from.path.parent_path(), name.text))
                .first;
  }
  if (!known->second) from.fields.mistake(name, known->second.error().message());
  return known->second ? known->second.value() : PrefabSource();
}

void LevelFiles::refuse(LevelFile& file, const JsonValue& at, const std::string& cause) {
  if (!std::exchange(refused_, true)) file.fields.mistake(at, cause);
}

bool LevelFiles::admit(PrefabSource source) {
  const Size size = measure(source);
  total_.objects += size.objects;
  total_.values += size.values;
  if (total_.objects > kMaxLevelObjects) {
    refuse(*source.file, *source.json,
           fmt::format("with its prefabs, this makes more than {} objects", kMaxLevelObjects));
  } else if (total_.values > kMaxExpandedValues) {
    refuse(*source.file, *source.json,
           fmt::format("with its prefabs, this holds more than {} values", kMaxExpandedValues));
  }
  return !refused_;
}

LevelFiles::Size LevelFiles::measure(PrefabSource source) {
  if (const auto known = sizes_.find(source.json); known != sizes_.end()) return known->second;
  Size size;
  measuring_.push_back(source);
  if (!source.isWholeFile()) {
    measureObject(*source.file, *source.json, size);
  } else if (const JsonValue* objects = source.json->find("objects")) {
    for (const JsonValue& object : objects->items) measureObject(*source.file, object, size);
  }
  measuring_.pop_back();
  // Just past the limits, so that sums of these cannot overflow.
  size.objects = std::min(size.objects, kMaxLevelObjects + 1);
  size.values = std::min(size.values, kMaxExpandedValues + 1);
  return sizes_[source.json] = size;
}

LevelFiles::Size LevelFiles::measureUse(LevelFile& file, const JsonValue& name) {
  const PrefabSource used = refused_ ? PrefabSource() : find(file, name);
  if (!used) return {};
  if (auto at = std::ranges::find(measuring_, used.json, &PrefabSource::json); at != measuring_.end()) {
    std::string loop;
    for (; at != measuring_.end(); ++at) loop += at->name() + " -> ";
    refuse(file, name, fmt::format("the prefab {} includes itself: {}{}", inQuotes(name.text), loop, used.name()));
    return {};
  }
  Size size = measuring_.size() > kMaxPrefabNesting ? Size{.nesting = kMaxPrefabNesting} : measure(used);
  if (++size.nesting > kMaxPrefabNesting) {
    refuse(file, name, fmt::format("prefabs are nested deeper than the limit of {}", kMaxPrefabNesting));
  }
  return size;
}

void LevelFiles::measureObject(LevelFile& file, const JsonValue& object, Size& size) {
  Size own{.objects = 1};
  const auto addNesting = [&](const JsonValue& name) {
    size.nesting = std::max(size.nesting, measureUse(file, name).nesting);
  };
  for (const JsonValue& item : object.items) {
    if (sameIgnoringCase(item.key, "children")) {
      for (const JsonValue& child : item.items) measureObject(file, child, size);
      continue;
    }
    own.values += valuesIn(item);
    if (sameIgnoringCase(item.key, "prefab")) {
      const Size used = measureUse(file, item);
      own = {std::max<std::uint64_t>(used.objects, 1), own.values + used.values};
      size.nesting = std::max(size.nesting, used.nesting);
    } else if (sameIgnoringCase(item.key, "spawns")) {
      addNesting(item);
    } else if (sameIgnoringCase(item.key, "overrides")) {
      for (const JsonValue& change : item.items) {
        if (const JsonValue* spawns = change.find("spawns")) addNesting(*spawns);
      }
    }
  }
  size.objects += own.objects;
  size.values += own.values;
}

}  // namespace tercet::detail
