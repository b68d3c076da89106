#include "import/obj/mtl.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "core/files.h"
#include "core/text.h"
#include "import/map_packer.h"
#include "import/obj/mtl_library.h"
#include "import/texture_files.h"

namespace tercet::detail {
namespace {

// Far more than any use needs, and small enough that products of such numbers stay finite.
constexpr float kLargestMtlNumber = 1e6f;

float mtlNumber(float value, float lowest = -kLargestMtlNumber, float highest = kLargestMtlNumber) {
  return std::isnan(value) ? 0 : std::clamp(value, lowest, highest);
}

float mtlShare(float value) { return mtlNumber(value, 0, 1); }

Color mtlColor(const float (&rgb)[3], float highest) {
  return {mtlNumber(rgb[0], 0, highest), mtlNumber(rgb[1], 0, highest), mtlNumber(rgb[2], 0, highest)};
}

// The options speak of coordinates whose V runs up, and the mesh's has been flipped.
TextureMap placedAsMtl(ImagePtr image, const tinyobj::texture_option_t& options) {
  if (!image) return {};
  const Vec2 scale(mtlNumber(options.scale[0]), mtlNumber(options.scale[1]));
  const Vec2 offset(mtlNumber(options.origin_offset[0]), 1 - scale.y - mtlNumber(options.origin_offset[1]));
  const Wrap wrap = options.clamp ? Wrap::Clamp : Wrap::Repeat;
  return {.image = std::move(image), .sampling = {.wrapU = wrap, .wrapV = wrap}, .offset = offset, .scale = scale};
}

class MtlConverter {
 public:
  MtlConverter(const std::filesystem::path& folder, TextureFiles& textures) : folder_(folder), textures_(textures) {}

  MaterialPtr convert(const MtlEntry& entry) {
    entry_ = &entry;
    values_ = entry.values();
    material_ = {.name = entry.name, .unlit = entry.has("illum") && values_.illum == 0};
    convertColors();
    convertOpacity();
    convertGloss();
    convertGlossMaps();
    convertBumps();
    return std::make_shared<const Material>(std::move(material_));
  }

 private:
  // Programs differ on whether a name is taken from the library's folder or the model's.
  ImagePtr load(const std::string& name) {
    if (name.empty()) return nullptr;
    std::vector<std::string> names = {name};
    if (entry_->folder != folder_) {
      const Result<std::filesystem::path> byLibrary = findLinkedFile(entry_->folder, name);
      if (byLibrary) names = {toUtf8(std::filesystem::absolute(byLibrary.value()))};
    }
    return textures_.load(names);
  }

  MapChannel channel(const std::string& name, const tinyobj::texture_option_t& options) {
    ImagePtr image = load(name);
    if (!image || textures_.isPlaceholder(image)) return {};
    // tinyobjloader cannot tell "-imfchan m" from no choice, and only an image with some alpha can mean it.
    const bool lacksAlpha = options.imfchan == 'm' && images_.alphaModeOf(image) == AlphaMode::Opaque;
    return {std::move(image), lacksAlpha ? 'l' : options.imfchan, mtlNumber(options.brightness),
            mtlNumber(options.contrast)};
  }

  // A colour multiplies its map, but Maya writes black beside one.
  void convertColors() {
    const Color black{0, 0, 0};
    material_.colorMap = placedAsMtl(load(values_.diffuse_texname), values_.diffuse_texopt);
    material_.emissiveMap = placedAsMtl(load(values_.emissive_texname), values_.emissive_texopt);
    if (entry_->has("Kd")) material_.color = mtlColor(values_.diffuse, 1);
    material_.emissive = mtlColor(values_.emission, kLargestMtlNumber);
    if (material_.colorMap.image && material_.color == black) material_.color = {};
    if (material_.emissiveMap.image && material_.emissive == black) material_.emissive = {};
  }

  void convertOpacity() {
    material_.color.a = mtlShare(values_.dissolve);
    if (const MapChannel opacity = channel(values_.alpha_texname, values_.alpha_texopt); opacity.image) {
      if (!material_.colorMap.image) material_.colorMap = placedAsMtl(opacity.image, values_.alpha_texopt);
      material_.colorMap.image = images_.withOpacity(load(values_.diffuse_texname), opacity);
      material_.alphaMode = images_.alphaModeOf(material_.colorMap.image);
    }
    if (material_.color.a < 1) material_.alphaMode = AlphaMode::Blend;
  }

  void convertGloss() {
    const float exponent = mtlNumber(values_.shininess, 0);
    if (entry_->has("Pr")) {
      material_.roughness = mtlShare(values_.roughness);
    } else if (entry_->has("Ns")) {
      // The second gives a highlight as wide as Blinn and Phong's of that exponent.
      material_.roughness =
          entry_->fromBlender ? mtlShare(1 - std::sqrt(exponent / 1000)) : std::pow(2 / (exponent + 2), 0.25f);
    }

    const bool reflects = values_.illum == 3 || values_.illum == 6;
    if (entry_->has("Pm")) {
      material_.metallic = mtlShare(values_.metallic);
    } else if (entry_->fromBlender && reflects) {
      material_.metallic = mtlShare(values_.ambient[0]);
    }

    // Modelling programs give an ordinary surface a Ks of 0.5.
    if (entry_->has("Ks")) material_.specular = mtlShare(2 * std::ranges::max(values_.specular));
    if (values_.illum == 1) material_.specular = 0;
  }

  // Without its PBR option, Blender writes a map of roughness as map_Ns and one of metalness as a reflection.
  void convertGlossMaps() {
    const bool roughnessInNs = !entry_->has("map_Pr") && entry_->has("map_Ns");
    const bool metalInReflection = !entry_->has("map_Pm") && entry_->fromBlender;
    const auto& roughOptions = roughnessInNs ? values_.specular_highlight_texopt : values_.roughness_texopt;
    const auto& metalOptions = metalInReflection ? values_.reflection_texopt : values_.metallic_texopt;
    MapChannel rough =
        channel(roughnessInNs ? values_.specular_highlight_texname : values_.roughness_texname, roughOptions);
    const MapChannel metal =
        channel(metalInReflection ? values_.reflection_texname : values_.metallic_texname, metalOptions);
    if (!rough.image && !metal.image) return;

    if (rough.image && roughnessInNs && !entry_->fromBlender)
      rough = {rough.image, rough.channel, 1 - rough.base, -rough.gain};
    material_.metalRoughMap = placedAsMtl(images_.metalRough(metal, rough), rough.image ? roughOptions : metalOptions);
    if (rough.image) material_.roughness = 1;
    if (metal.image) material_.metallic = 1;
  }

  void convertBumps() {
    const bool normals = entry_->has("norm");
    const tinyobj::texture_option_t& options = normals ? values_.normal_texopt : values_.bump_texopt;
    const MapChannel map = channel(normals ? values_.normal_texname : values_.bump_texname, options);
    if (!map.image) return;
    material_.normalMap = placedAsMtl(normals ? map.image : images_.normals(map), options);
    material_.normalScale = mtlNumber(options.bump_multiplier);
  }

  const std::filesystem::path& folder_;
  TextureFiles& textures_;
  MapPacker images_{textures_};
  const MtlEntry* entry_ = nullptr;
  tinyobj::material_t values_;
  Material material_;
};

// "mtllib old house.mtl" names one file, and "mtllib wood.mtl stone.mtl" two.
std::vector<std::string> libraryNamesIn(const std::string& text, const std::filesystem::path& folder) {
  if (findLinkedFile(folder, text)) return {text};
  std::vector<std::string> names = {""};
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (!names.back().empty()) names.back() += ' ';
    names.back() += word;
    if (word.size() > 4 && sameIgnoringCase(word.substr(word.size() - 4), ".mtl")) names.emplace_back();
  }
  if (names.back().empty()) names.pop_back();
  return names;
}

// False if one is missing.
bool readMtlLibraries(const ObjFile& file, const std::filesystem::path& path, MtlLibrary& library, Warnings& warnings) {
  const std::filesystem::path folder = path.parent_path();
  // When a model and its library are renamed together, the name inside the model goes stale.
  const Result<std::filesystem::path> namesake = findFile(folder, toUtf8(path.stem()) + ".mtl");
  bool complete = true;
  for (const ObjFile::Name& statement : file.libraries) {
    for (const std::string& name : libraryNamesIn(statement.text, folder)) {
      const Result<std::filesystem::path> found = findLinkedFile(folder, name);
      if (found) {
        library.read(found.value());
        continue;
      }
      complete = false;
      warnings.add(fmt::format("line {}: the material library \"{}\": {}{}", statement.line, excerpt(name),
                               found.error().cause,
                               namesake ? "; the one with the model's own name is read instead" : ""));
    }
  }
  if (namesake && (!complete || (file.libraries.empty() && !file.materials.empty()))) library.read(namesake.value());
  return complete || namesake;
}

}  // namespace

ObjMaterials readObjMaterials(const ObjFile& file, const std::filesystem::path& path, Warnings& warnings) {
  MtlLibrary library(warnings);
  const bool complete = readMtlLibraries(file, path, library, warnings);

  const std::filesystem::path folder = path.parent_path();
  TextureFiles textures(folder, warnings, toUtf8(path.stem()));
  MtlConverter converter(folder, textures);
  ObjMaterials result;
  result.materials.reserve(file.materials.size());
  for (const ObjFile::Name& name : file.materials) {
    const MtlEntry* entry = library.find(name.text);
    result.materials.push_back(entry ? converter.convert(*entry)
                                     : std::make_shared<const Material>(Material{.name = name.text}));
    const bool meansNone = name.text.empty() || name.text == "(null)" || name.text == "None";  // as Blender writes it
    if (entry || !complete || meansNone) continue;
    warnings.add(
        fmt::format("line {}: no library has the material \"{}\"; it is plain white", name.line, excerpt(name.text)));
  }
  result.filesRead = textures.filesRead();
  result.filesRead.insert(result.filesRead.end(), library.files().begin(), library.files().end());
  return result;
}

}  // namespace tercet::detail
