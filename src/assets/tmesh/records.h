// The fields of each section, in their stored order. One description serves a SectionReader, which fills them, and a
// SectionWriter, which is given them as constants. Any change here needs a new version of the format.
#pragma once

#include "assets/model_data.h"
#include "assets/model_limits.h"

namespace tercet::detail::tmesh {

// The most entries that one list may have, where the model's own limits name none.
inline constexpr Limit kListLimit{1'000'000, "entries in a list"};

template <class Stream, class Map>
void transferMap(Stream& s, Map& map) {
  s.reference(map.image);
  s.choice(map.sampling.wrapU, Wrap::Mirror);
  s.choice(map.sampling.wrapV, Wrap::Mirror);
  s.fields(map.sampling.smooth, map.sampling.mipmaps, map.uvSet, map.offset, map.scale, map.rotation);
}

template <class Stream, class SomeMaterial>
void transferMaterial(Stream& s, SomeMaterial& m) {
  s.fields(m.name, m.color, m.metallic, m.roughness, m.specular, m.emissive);
  s.choice(m.alphaMode, AlphaMode::Blend);
  s.fields(m.alphaCutoff, m.twoSided, m.unlit, m.castsShadow, m.normalScale, m.occlusionStrength);
  for (auto* map : {&m.colorMap, &m.metalRoughMap, &m.normalMap, &m.occlusionMap, &m.emissiveMap}) transferMap(s, *map);
  s.fields(m.variables);
}

// All of a part but its material.
template <class Stream, class Part>
void transferGeometry(Stream& s, Part& part) {
  s.choice(part.topology, Topology::Points);
  s.floats(part.positions);
  s.floats(part.normals);
  s.floats(part.tangents);
  s.floats(part.uv0);
  s.floats(part.uv1);
  s.floats(part.colors);
  s.indices(part.indices, part.positions.size());
  s.array(part.jointWeights);
  s.array(part.dualQuaternion);
  s.list(part.morphTargets, kListLimit, [&](auto& target) {
    s.fields(target.name);
    s.floats(target.positions);
    s.floats(target.normals);
    s.floats(target.tangents);
  });
  s.list(part.detailLevels, kDetailLevelLimit, [&](auto& level) {
    s.fields(level.error);
    s.indices(level.indices, part.positions.size());
  });
}

template <class Stream, class Meshes>
void transferMeshes(Stream& s, Meshes& meshes) {
  s.list(meshes, kListLimit, [&](auto& parts) {
    s.list(parts, kListLimit, [&](auto& part) {
      s.geometry(meshes, part);
      s.reference(part.material);
    });
  });
}

template <class Stream, class Node>
void transferNode(Stream& s, Node& node) {
  auto& [position, rotation, scale] = node.transform;
  s.fields(node.name, node.parent, node.mesh, node.skin, node.light, node.camera, node.visible);
  s.fields(position, rotation.x, rotation.y, rotation.z, rotation.w, scale);
  s.array(node.morphWeights);
}

template <class Stream, class Clip>
void transferClip(Stream& s, Clip& clip) {
  s.fields(clip.name, clip.start, clip.end);
  s.list(clip.tracks, kListLimit, [&](auto& track) {
    s.fields(track.node);
    s.choice(track.property, AnimationTrack::Property::MorphWeights);
    s.choice(track.interpolation, AnimationTrack::Interpolation::Cubic);
    s.array(track.times);
    s.array(track.values);
  });
}

// Calls visit(tag, transfer) for each section that this version knows. transfer(stream) reads or writes its fields.
template <class Model, class Visit>
void forEachSection(Model& model, const Visit& visit) {
  visit("IMGS", [&](auto& s) { s.images(); });
  visit("MATS", [&](auto& s) { s.materials([&](auto& material) { transferMaterial(s, material); }); });
  visit("MESH", [&](auto& s) { transferMeshes(s, model.meshes); });
  visit("NODE", [&](auto& s) { s.list(model.nodes, kNodeLimit, [&](auto& node) { transferNode(s, node); }); });
  visit("SKIN", [&](auto& s) {
    s.list(model.skins, kListLimit, [&](auto& skin) {
      s.array(skin.joints);
      s.array(skin.inverseBinds);
    });
  });
  visit("CLIP", [&](auto& s) { s.list(model.animations, kListLimit, [&](auto& clip) { transferClip(s, clip); }); });
  visit("LITE", [&](auto& s) {
    s.list(model.lights, kListLimit, [&](auto& light) {
      s.choice(light.kind, ModelLight::Kind::Spot);
      s.fields(light.color, light.intensity, light.range, light.innerAngle, light.outerAngle);
    });
  });
  visit("CAMS", [&](auto& s) {
    s.list(model.cameras, kListLimit,
           [&](auto& lens) { s.fields(lens.orthographic, lens.zoom, lens.nearDistance, lens.farDistance); });
  });
  visit("XTRA", [&](auto& s) {
    s.fields(model.sceneExtras.json);
    s.list(model.nodeExtras, kNodeLimit, [&](auto& extras) { s.fields(extras.json); });
  });
}

}  // namespace tercet::detail::tmesh
