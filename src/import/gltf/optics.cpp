#include "import/gltf/optics.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

namespace tercet::detail {
namespace {

// The lux that make a white matte surface white in Blender: pi watts on each square metre, at 683 lumens to the watt.
constexpr double kWhiteLux = 683 * glm::pi<double>();

// Stands for an infinite far plane, which costs nothing in precision as depth is reversed. Metres.
constexpr double kEndlessView = 1e6;

Lens lensOf(const tinygltf::Camera& camera, int index) {
  const auto lens = [](bool orthographic, double zoom, double nearest, double farthest) {
    return Lens{orthographic, static_cast<float>(zoom), static_cast<float>(nearest), static_cast<float>(farthest)};
  };
  if (camera.type == "orthographic") {
    const tinygltf::OrthographicCamera& box = camera.orthographic;
    if (box.ymag == 0 || box.zfar <= box.znear) refuse("cameras[{}] needs a ymag, and a zfar beyond its znear", index);
    return lens(true, std::min(2 * std::abs(box.ymag), kEndlessView), box.znear, box.zfar);
  }
  const tinygltf::PerspectiveCamera& cone = camera.perspective;
  const double farthest = cone.zfar == 0 ? kEndlessView : cone.zfar;
  if (cone.yfov <= 0 || cone.yfov >= glm::pi<double>() || cone.znear <= 0 || farthest <= cone.znear) {
    refuse("cameras[{}] needs a yfov between 0 and pi, a znear above 0, and a zfar beyond that", index);
  }
  return lens(false, cone.yfov, cone.znear, farthest);
}

ModelLight lightOf(const tinygltf::Light& source, int index) {
  if (source.intensity < 0 || source.range < 0) refuse("lights[{}] has a negative intensity or range", index);
  ModelLight light{.intensity = static_cast<float>(source.intensity / kWhiteLux),
                   .range = static_cast<float>(source.range)};
  if (!source.color.empty()) light.color = Color::from(Vec4(Vec3(glm::make_vec3(source.color.data())), 1));
  if (source.type == "directional") light.kind = ModelLight::Kind::Directional;
  if (source.type == "spot") {
    light.kind = ModelLight::Kind::Spot;
    light.outerAngle = std::clamp(static_cast<float>(source.spot.outerConeAngle), 0.0f, kPi / 2);
    light.innerAngle = std::clamp(static_cast<float>(source.spot.innerConeAngle), 0.0f, light.outerAngle);
  }
  return light;
}

}  // namespace

void readOptics(const tinygltf::Model& source, int index, ModelNode& node, ModelData& model) {
  const tinygltf::Node& holder = item(source.nodes, index);
  if (holder.camera >= 0) {
    node.camera = static_cast<int>(model.cameras.size());
    model.cameras.push_back(lensOf(item(source.cameras, holder.camera), holder.camera));
  }
  const auto extension = holder.extensions.find("KHR_lights_punctual");
  if (extension == holder.extensions.end()) return;
  const int light = extension->second.Get("light").GetNumberAsInt();
  if (std::cmp_greater_equal(light, source.lights.size())) {
    refuse("nodes[{}] has the light {}, which is out of range: there are {}", index, light, source.lights.size());
  }
  node.light = static_cast<int>(model.lights.size());
  model.lights.push_back(lightOf(item(source.lights, light), light));
}

void noteDimLights(const ModelData& model, Warnings& warnings) {
  constexpr double kDimLux = 20;
  float brightest = 0;
  for (const ModelLight& light : model.lights) brightest = std::max(brightest, light.intensity);
  if (brightest == 0 || brightest * kWhiteLux >= kDimLux) return;
  warnings.add(
      fmt::format("its brightest light has {:.3g} lux or candela, and white takes {:.0f}; in Blender, export with the "
                  "Lighting Mode \"Standard\"",
                  brightest * kWhiteLux, kWhiteLux));
}

}  // namespace tercet::detail
