// Every glTF property that the importer reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tercet::detail {

enum class GltfKind : std::uint8_t {
  Name,
  Text,
  Flag,
  Number,
  Whole,   // from 0 to INT_MAX
  Index,   // into the top-level list named by `of`
  Choice,  // one of the words or numbers in `of`
  Object,  // with the rules whose owner is `of`
  Unread,  // valid, but it changes the look in a way that the engine cannot show
};

struct GltfRule {
  static constexpr int kAnyLength = -1;

  std::string_view owner;
  std::string_view key;  // "*" matches any
  GltfKind kind;
  std::string_view of{};
  int length = 0;  // 0 for one value, otherwise a list of them
  bool required = false;
};

inline constexpr std::string_view kGltfExtensions[] = {
    "KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_ior",    "KHR_materials_specular",
    "KHR_materials_unlit", "KHR_mesh_quantization",           "KHR_texture_transform"};

namespace gltf_rules {

using enum GltfKind;
inline constexpr int kList = GltfRule::kAnyLength;
inline constexpr bool kRequired = true;

// Rules with the same owner are adjacent.
inline constexpr GltfRule kAll[] = {
    {"root", "asset", Object, "asset", 0, kRequired},
    {"root", "scene", Index, "scenes"},
    {"root", "scenes", Object, "scene", kList},
    {"root", "nodes", Object, "node", kList},
    {"root", "meshes", Object, "mesh", kList},
    {"root", "skins", Object, "skin", kList},
    {"root", "animations", Object, "animation", kList},
    {"root", "accessors", Object, "accessor", kList},
    {"root", "bufferViews", Object, "bufferView", kList},
    {"root", "buffers", Object, "buffer", kList},
    {"root", "materials", Object, "material", kList},
    {"root", "textures", Object, "texture", kList},
    {"root", "samplers", Object, "sampler", kList},
    {"root", "images", Object, "image", kList},
    {"root", "cameras", Object, "camera", kList},
    {"root", "extensions", Object, "rootExtensions"},
    {"asset", "version", Text, "", 0, kRequired},
    {"scene", "nodes", Index, "nodes", kList},

    {"node", "name", Name},
    {"node", "children", Index, "nodes", kList},
    {"node", "mesh", Index, "meshes"},
    {"node", "skin", Index, "skins"},
    {"node", "matrix", Number, "", 16},
    {"node", "translation", Number, "", 3},
    {"node", "rotation", Number, "", 4},
    {"node", "scale", Number, "", 3},
    {"node", "weights", Number, "", kList},
    {"node", "camera", Index, "cameras"},
    {"node", "extensions", Object, "nodeExtensions"},

    {"camera", "type", Choice, R"("perspective", "orthographic")", 0, kRequired},
    {"camera", "perspective", Object, "perspective"},
    {"camera", "orthographic", Object, "orthographic"},
    {"perspective", "yfov", Number, "", 0, kRequired},
    {"perspective", "znear", Number, "", 0, kRequired},
    {"perspective", "zfar", Number},
    {"orthographic", "xmag", Number, "", 0, kRequired},
    {"orthographic", "ymag", Number, "", 0, kRequired},
    {"orthographic", "znear", Number, "", 0, kRequired},
    {"orthographic", "zfar", Number, "", 0, kRequired},

    {"nodeExtensions", "KHR_lights_punctual", Object, "nodeLight"},
    {"nodeLight", "light", Whole, "", 0, kRequired},
    {"rootExtensions", "KHR_lights_punctual", Object, "lightList"},
    {"lightList", "lights", Object, "light", kList},
    {"light", "type", Choice, R"("directional", "point", "spot")", 0, kRequired},
    {"light", "color", Number, "", 3},
    {"light", "intensity", Number},
    {"light", "range", Number},
    {"light", "spot", Object, "spot"},
    {"spot", "innerConeAngle", Number},
    {"spot", "outerConeAngle", Number},

    {"mesh", "name", Name},
    {"mesh", "primitives", Object, "primitive", kList, kRequired},
    {"mesh", "weights", Number, "", kList},
    {"primitive", "attributes", Object, "attributes", 0, kRequired},
    {"primitive", "targets", Object, "attributes", kList},
    {"primitive", "indices", Index, "accessors"},
    {"primitive", "material", Index, "materials"},
    {"primitive", "mode", Choice, "0, 1, 2, 3, 4, 5, 6"},
    {"attributes", "*", Index, "accessors"},

    {"skin", "joints", Index, "nodes", kList, kRequired},
    {"skin", "inverseBindMatrices", Index, "accessors"},
    {"animation", "name", Name},
    {"animation", "samplers", Object, "track", kList, kRequired},
    {"animation", "channels", Object, "channel", kList, kRequired},
    {"channel", "sampler", Whole, "", 0, kRequired},
    {"channel", "target", Object, "channelTarget", 0, kRequired},
    {"channelTarget", "node", Index, "nodes"},
    {"channelTarget", "path", Text, "", 0, kRequired},
    {"track", "interpolation", Choice, R"("STEP", "LINEAR", "CUBICSPLINE")"},
    {"track", "input", Index, "accessors", 0, kRequired},
    {"track", "output", Index, "accessors", 0, kRequired},

    {"accessor", "bufferView", Index, "bufferViews"},
    {"accessor", "byteOffset", Whole},
    {"accessor", "count", Whole, "", 0, kRequired},
    {"accessor", "componentType", Choice, "5120, 5121, 5122, 5123, 5125, 5126", 0, kRequired},
    {"accessor", "type", Choice, R"("SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4")", 0, kRequired},
    {"accessor", "normalized", Flag},
    {"accessor", "sparse", Object, "sparse"},
    {"sparse", "count", Whole, "", 0, kRequired},
    {"sparse", "indices", Object, "sparseIndices", 0, kRequired},
    {"sparse", "values", Object, "sparseValues", 0, kRequired},
    {"sparseIndices", "bufferView", Index, "bufferViews", 0, kRequired},
    {"sparseIndices", "byteOffset", Whole},
    {"sparseIndices", "componentType", Choice, "5121, 5123, 5125", 0, kRequired},
    {"sparseValues", "bufferView", Index, "bufferViews", 0, kRequired},
    {"sparseValues", "byteOffset", Whole},
    {"bufferView", "buffer", Index, "buffers", 0, kRequired},
    {"bufferView", "byteOffset", Whole},
    {"bufferView", "byteLength", Whole, "", 0, kRequired},
    {"bufferView", "byteStride", Whole},
    {"buffer", "uri", Text},
    {"buffer", "byteLength", Whole, "", 0, kRequired},

    {"material", "name", Name},
    {"material", "pbrMetallicRoughness", Object, "pbr"},
    {"material", "normalTexture", Object, "map"},
    {"material", "occlusionTexture", Object, "map"},
    {"material", "emissiveTexture", Object, "map"},
    {"material", "emissiveFactor", Number, "", 3},
    {"material", "alphaMode", Choice, R"("OPAQUE", "MASK", "BLEND")"},
    {"material", "alphaCutoff", Number},
    {"material", "doubleSided", Flag},
    {"material", "extensions", Object, "materialExtensions"},
    {"pbr", "baseColorFactor", Number, "", 4},
    {"pbr", "baseColorTexture", Object, "map"},
    {"pbr", "metallicFactor", Number},
    {"pbr", "roughnessFactor", Number},
    {"pbr", "metallicRoughnessTexture", Object, "map"},
    {"materialExtensions", "KHR_materials_unlit", Object, "unlit"},
    {"materialExtensions", "KHR_materials_emissive_strength", Object, "emissiveStrength"},
    {"materialExtensions", "KHR_materials_specular", Object, "specular"},
    {"materialExtensions", "KHR_materials_ior", Object, "ior"},
    {"ior", "ior", Number},
    {"emissiveStrength", "emissiveStrength", Number},
    {"specular", "specularFactor", Number},
    {"specular", "specularTexture", Unread},
    {"specular", "specularColorFactor", Number, "", 3},
    {"specular", "specularColorTexture", Unread},

    {"map", "index", Index, "textures", 0, kRequired},
    {"map", "texCoord", Whole},
    {"map", "scale", Number},
    {"map", "strength", Number},
    {"map", "extensions", Object, "mapExtensions"},
    {"mapExtensions", "KHR_texture_transform", Object, "mapTransform"},
    {"mapTransform", "offset", Number, "", 2},
    {"mapTransform", "scale", Number, "", 2},
    {"mapTransform", "rotation", Number},
    {"mapTransform", "texCoord", Whole},
    {"texture", "source", Index, "images"},
    {"texture", "sampler", Index, "samplers"},
    {"sampler", "magFilter", Whole},
    {"sampler", "minFilter", Whole},
    {"sampler", "wrapS", Whole},
    {"sampler", "wrapT", Whole},
    {"image", "uri", Text},
    {"image", "bufferView", Index, "bufferViews"},
};

}  // namespace gltf_rules
}  // namespace tercet::detail
