#pragma once

#include <tercet/world/world.h>

#include <map>
#include <unordered_map>

#include "levels/field_reader.h"

namespace tercet::detail {

// Finds a file that a level names: beside the level, or else under the asset root.
Result<std::filesystem::path> findBeside(const std::filesystem::path& folder, const AssetRoot& root,
                                         std::string_view name);

// Shapes fitted to meshes, each made once.
class FittedShapes {
 public:
  // With Kind::None, the kind that suits the mesh best; triangles do not suit what needs a volume.
  Shape of(const MeshPtr& mesh, Shape::Kind kind, bool needsVolume = false);

 private:
  std::map<std::pair<MeshPtr, Shape::Kind>, Shape> shapes_;
};

// A shape, or the wish for one that is fitted to whatever mesh its object ends up with.
struct ShapeChoice {
  Shape shape{};
  std::optional<Shape::Kind> fitted{};
};

// Makes the assets that one file describes. Equal descriptions give the same asset, so that objects share it.
// A mistake is noted and gives null, and so does JSON's null, which is none.
class AssetReader {
 public:
  AssetReader(World& world, FieldReader& fields, std::filesystem::path folder, FittedShapes& fitted)
      : world_(world), fields_(fields), folder_(std::move(folder)), fitted_(fitted) {}

  // The assets that the level names, for its objects to refer to.
  void readTables(const JsonValue& level);

  MeshPtr mesh(const JsonValue& value);
  MaterialPtr material(const JsonValue& value);
  EffectPtr effect(const JsonValue& value);
  ShapeChoice shape(const JsonValue& value);
  ImagePtr image(const JsonValue& value);

 private:
  template <class Asset>
  struct Table {
    std::unordered_map<std::string, Asset> named, described;
    std::unordered_map<const JsonValue*, Asset> met;  // a prefab's are met again in each instance
    std::vector<std::string_view> names;
  };

  template <class Asset>
  Asset shared(Table<Asset>& table, const JsonValue& value, Asset (AssetReader::*make)(const JsonValue&));
  template <class Asset>
  void readTable(const JsonValue* entries, Table<Asset>& table, Asset (AssetReader::*make)(const JsonValue&));

  // asset_reader.cpp
  template <class Asset, class Load>
  Asset fromFile(const JsonValue& name, std::string_view what, const Load& load);
  bool namesAFile(const JsonValue& name, std::string_view what, Words builtIn, Words named);
  void unknownName(const JsonValue& name, std::string_view what, Words builtIn, Words named);
  ModelPtr loadModel(const JsonValue& name);
  ImagePtr loadImage(const JsonValue& name);
  EffectPtr loadEffect(const JsonValue& name, const EffectOptions& options);

  // material_reader.cpp
  MaterialPtr makeMaterial(const JsonValue& value);
  MaterialPtr makeNamedMaterial(const JsonValue& value);
  MaterialPtr readMaterial(const JsonValue& value, std::string name);
  TextureMap readMap(const JsonValue& value);
  ImagePtr makeImage(const JsonValue& value);
  EffectPtr makeEffect(const JsonValue& value);
  EffectPtr effectNamed(const JsonValue& name, const EffectOptions& options);
  EffectPtr compileEffect(const JsonValue& value, const JsonValue& hlsl, const EffectOptions& options);
  ShaderVariables readVariables(const JsonValue& owner);

  // mesh_reader.cpp
  MeshPtr makeMesh(const JsonValue& value);
  MeshPtr makeBuiltInMesh(const JsonValue& value, const JsonValue& kind);
  MeshPtr meshOfModel(const JsonValue& value, const JsonValue& file);
  MeshPtr makeTerrain(const JsonValue& value, const JsonValue& heights);
  MeshPtr makeMeshFromParts(const JsonValue& value, const JsonValue& parts);
  MeshData readPart(const JsonValue& value);
  ShapeChoice makeShape(const JsonValue& value);
  Shape makeShapeOfKind(const JsonValue& value, const JsonValue& kind);
  Shape makeShapeFromPoints(const JsonValue& value, const JsonValue& points, Shape::Kind kind);
  bool readMeasures(const JsonValue& value, std::span<float> out);
  bool readHeightField(const JsonValue& value, const JsonValue& heights, HeightField& field, ModelSource& source);

  World& world_;
  FieldReader& fields_;
  std::filesystem::path folder_;
  FittedShapes& fitted_;
  Table<ImagePtr> images_;
  Table<MaterialPtr> materials_;
  Table<EffectPtr> effects_;
  Table<MeshPtr> meshes_;
  Table<ShapeChoice> shapes_;
  std::unordered_map<std::string, std::string> failedFiles_;  // with the cause, so that a bad one is read once
};

}  // namespace tercet::detail
