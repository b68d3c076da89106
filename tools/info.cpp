#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "commands.h"
#include "input_files.h"

namespace tercet::tool {
namespace {

using Json = nlohmann::ordered_json;

// By way of its shortest decimal form, so that 0.1f is not shown as 0.10000000149.
double tidy(float value) { return std::stod(fmt::format("{}", value)); }

Json toJson(Vec3 v) { return {tidy(v.x), tidy(v.y), tidy(v.z)}; }

// Quoted and escaped, whatever bytes a name holds.
std::string toText(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::size_t countMaterials(const MeshModel& model) {
  std::set<MaterialPtr> materials;
  for (int index = 0; index < model.meshCount(); ++index) {
    for (const MeshData& part : model.mesh(index)->parts()) {
      if (part.material) materials.insert(part.material);
    }
  }
  return materials.size();
}

// The triangles of all meshes at each level, each mesh counted once. A part with fewer levels stays at its last.
Json describeDetailLevels(const MeshModel& model) {
  std::vector<const MeshData*> parts;
  std::size_t levels = 0;
  for (int index = 0; index < model.meshCount(); ++index) {
    for (const MeshData& part : model.mesh(index)->parts()) {
      parts.push_back(&part);
      levels = std::max(levels, part.detailLevels.size());
    }
  }
  Json counts = Json::array();
  for (std::size_t level = 1; level <= levels; ++level) {
    std::size_t triangles = 0;
    for (const MeshData* part : parts) {
      const std::size_t own = std::min(level, part->detailLevels.size());
      triangles += own == 0 ? part->triangleCount() : part->detailLevels[own - 1].indices.size() / 3;
    }
    counts.push_back(triangles);
  }
  return counts;
}

Json describeMorphTargets(const MeshModel& model) {
  Json names = Json::array();
  for (int index = 0; index < model.meshCount(); ++index) {
    const std::span<const MeshData> parts = model.mesh(index)->parts();
    if (parts.empty()) continue;
    for (const MorphTarget& target : parts[0].morphTargets) names.push_back(target.name);
  }
  return names;
}

Json describeLights(const MeshModel& model) {
  constexpr const char* kKinds[] = {"ambient", "directional", "point", "spot"};
  Json lights = Json::array();
  for (const ModelNode& node : model.nodes()) {
    if (node.light < 0) continue;
    const ModelLight& light = model.lights()[static_cast<std::size_t>(node.light)];
    lights.push_back(
        {{"name", node.name}, {"kind", kKinds[static_cast<int>(light.kind)]}, {"intensity", tidy(light.intensity)}});
  }
  return lights;
}

Json describe(const MeshModel& model) {
  Aabb box = model.bounds();
  if (box.empty()) box = {Vec3(0), Vec3(0)};
  Json animations = Json::array();
  for (const AnimationClip& clip : model.animations())
    animations.push_back({{"name", clip.name}, {"start", tidy(clip.start)}, {"duration", tidy(clip.duration())}});
  Json skins = Json::array();
  for (const Skin& skin : model.skins()) skins.push_back({{"joints", skin.joints.size()}});
  return {{"name", model.name()},
          {"nodes", model.nodes().size()},
          {"meshes", model.meshCount()},
          {"materials", countMaterials(model)},
          {"vertices", model.vertexCount()},
          {"triangles", model.triangleCount()},
          {"bounds", {{"min", toJson(box.min)}, {"max", toJson(box.max)}}},
          {"detailLevels", describeDetailLevels(model)},
          {"skins", skins},
          {"morphTargets", describeMorphTargets(model)},
          {"animations", animations},
          {"lights", describeLights(model)},
          {"cameras", model.cameras().size()}};
}

template <class Show>
void printList(std::string_view title, const Json& list, const Show& show) {
  fmt::print("{:<12}{}\n", title, list.size());
  for (const Json& entry : list) fmt::print("  {}\n", show(entry));
}

void printPlainly(const Json& facts) {
  for (const char* key : {"name", "nodes", "meshes", "materials", "vertices", "triangles"})
    fmt::print("{:<12}{}\n", key, toText(facts[key]));
  const auto corner = [&](const char* which) {
    return fmt::format("({:.6g})", fmt::join(facts["bounds"][which].get<std::vector<double>>(), ", "));
  };
  fmt::print("{:<12}{} to {} metres\n", "bounds", corner("min"), corner("max"));
  printList("levels", facts["detailLevels"], [](const Json& count) { return toText(count) + " triangles"; });
  printList("skins", facts["skins"], [](const Json& skin) { return toText(skin["joints"]) + " joints"; });
  printList("morphs", facts["morphTargets"], [](const Json& name) { return toText(name); });
  printList("animations", facts["animations"], [](const Json& clip) {
    return fmt::format("{}, {:.4g} s from {:.4g} s", toText(clip["name"]), clip["duration"].get<double>(),
                       clip["start"].get<double>());
  });
  printList("lights", facts["lights"], [](const Json& light) {
    return fmt::format("{}, {}, intensity {:.4g}", toText(light["name"]), light["kind"].get<std::string>(),
                       light["intensity"].get<double>());
  });
  fmt::print("{:<12}{}\n", "cameras", toText(facts["cameras"]));
}

}  // namespace

int info(const std::string& file, bool asJson) {
  const Result<ModelPtr> model = readModel(file);
  if (!model) return report(model.error());
  const Json facts = describe(*model.value());
  if (asJson) {
    fmt::print("{}\n", toText(facts, 2));
  } else {
    printPlainly(facts);
  }
  return 0;
}

}  // namespace tercet::tool
