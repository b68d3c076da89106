#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "commands.h"
#include "showcase.h"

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

Json describe(const MeshModel& model) {
  Aabb box = model.bounds();
  if (box.empty()) box = {Vec3(0), Vec3(0)};
  Json animations = Json::array();
  for (const AnimationClip& clip : model.animations())
    animations.push_back({{"name", clip.name}, {"duration", tidy(clip.duration())}});
  return {{"name", model.name()},
          {"nodes", model.nodes().size()},
          {"meshes", model.meshCount()},
          {"materials", countMaterials(model)},
          {"vertices", model.vertexCount()},
          {"triangles", model.triangleCount()},
          {"bounds", {{"min", toJson(box.min)}, {"max", toJson(box.max)}}},
          {"animations", animations}};
}

void printPlainly(const Json& facts) {
  for (const char* key : {"name", "nodes", "meshes", "materials", "vertices", "triangles"})
    fmt::print("{:<12}{}\n", key, toText(facts[key]));
  const auto corner = [&](const char* which) {
    return fmt::format("({:.6g})", fmt::join(facts["bounds"][which].get<std::vector<double>>(), ", "));
  };
  fmt::print("{:<12}{} to {} metres\n", "bounds", corner("min"), corner("max"));
  fmt::print("{:<12}{}\n", "animations", facts["animations"].size());
  for (const Json& clip : facts["animations"])
    fmt::print("  {}, {:.4g} s\n", toText(clip["name"]), clip["duration"].get<double>());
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
