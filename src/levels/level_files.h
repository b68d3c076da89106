#pragma once

#include "levels/asset_reader.h"

namespace tercet::detail {

// One file that a load has opened. A model is held as the JSON of the level that it stands for.
struct LevelFile {
  LevelFile(World& world, const std::filesystem::path& file, std::vector<Error>& mistakes, FittedShapes& fitted);

  std::filesystem::path path;
  bool isModel = false;
  JsonValue root;  // an object, unless the file could not be read
  FieldReader fields;
  AssetReader assets;
  std::unordered_map<std::string, const JsonValue*> prefabs;  // by folded name
};

// An entry of a file's "prefabs", or the file's root for the whole of it.
struct PrefabSource {
  LevelFile* file = nullptr;
  const JsonValue* json = nullptr;

  explicit operator bool() const { return json != nullptr; }
  bool isWholeFile() const { return json == &file->root; }
  std::string name() const;
};

// Opens each file of one load once, and finds the prefabs that they name.
class LevelFiles {
 public:
  LevelFiles(World& world, std::vector<Error>& mistakes) : world_(world), mistakes_(mistakes) {}

  FittedShapes fitted;

  // "file" or "file#prefab", as a game names it. Each of these notes why, if it gives nothing.
  PrefabSource open(std::string_view name);

  // A level that is no file, as if it lay at `path`.
  PrefabSource adopt(const std::filesystem::path& path, JsonValue root);

  // As `from` names it, which may also be by the name of one of its own.
  PrefabSource find(LevelFile& from, const JsonValue& name);

  // Adds what it expands to, without expanding it, to this load's totals. False if it includes itself, nests too
  // deeply or takes them past a limit.
  bool admit(PrefabSource source);

 private:
  struct Size {
    std::uint64_t objects = 0, values = 0;
    int nesting = 0;
  };

  LevelFile& fileAt(const std::filesystem::path& path);
  void takeRoot(LevelFile& file, Result<JsonValue> root);
  Result<PrefabSource> locate(const std::filesystem::path& folder, std::string_view name);
  Size measure(PrefabSource source);
  Size measureUse(LevelFile& file, const JsonValue& name);
  void measureObject(LevelFile& file, const JsonValue& object, Size& size);
  void refuse(LevelFile& file, const JsonValue& at, const std::string& cause);

  World& world_;
  std::vector<Error>& mistakes_;
  std::map<std::filesystem::path, LevelFile> files_;
  std::map<std::pair<const LevelFile*, std::string>, Result<PrefabSource>> found_;
  std::unordered_map<const JsonValue*, Size> sizes_;
  std::vector<PrefabSource> measuring_;
  Size total_;
  bool refused_ = false;
};

}  // namespace tercet::detail
