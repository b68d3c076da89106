#include <tercet/entities/volumetric_light.h>
#include <tercet/world/world.h>

#include <algorithm>

namespace tercet {
namespace {

constexpr std::string_view kShaftName = "shaft";

// The width at the lamp, as a share of that at the far end.
constexpr float kShaftNeck = 0.1f;

// The sides of a pyramid with its tip cut off, 1 long and 1 wide.
MeshData shaftQuads() {
  MeshData data;
  for (const Vec2 corner : {Vec2(-0.5f, -0.5f), Vec2(0.5f, -0.5f), Vec2(0.5f, 0.5f), Vec2(-0.5f, 0.5f)}) {
    const auto first = static_cast<std::uint32_t>(data.positions.size()), next = (first + 2) % 8;
    data.positions.insert(data.positions.end(), {Vec3(corner * kShaftNeck, 0), Vec3(corner, -1)});
    data.colors.insert(data.colors.end(), {Color{1, 1, 1, 1}, Color{1, 1, 1, 0}});
    data.indices.insert(data.indices.end(), {first, first + 1, next + 1, first, next + 1, next});
  }
  return data;
}

// A class of its own lets a new shaft find an older one and share its mesh, so that they are drawn together.
class LightShaft : public Geometry {
 public:
  LightShaft() {
    const Ref<LightShaft> oldest = world().find<LightShaft>(kShaftName);
    quads_ = oldest && oldest->quads_ ? oldest->quads_ : world().meshes().create(shaftQuads());
    setMesh(quads_);
    setEffect(world().effects().unlit(RenderState::DepthTest | RenderState::AdditiveBlend | RenderState::TwoSided));
  }

 private:
  MeshPtr quads_;
};

}  // namespace

VolumetricLight::VolumetricLight() : shaft_(world().spawn<LightShaft>(kShaftName)) {
  attach(shaft_);
  fitShaft();
}

void VolumetricLight::fitShaft() {
  if (!shaft_) return;
  shaft_->setVisible(on() && intensity() > 0);
  shaft_->setColor({color().r, color().g, color().b, std::clamp(haze_, 0.0f, 1.0f)});
  if (const Vec3 size(shaftWidth_, shaftWidth_, shaftLength_); size != shaft_->scale()) shaft_->setScale(size);
}

void VolumetricLight::reflect(Class<VolumetricLight>& c) {
  c.name("volumetric_light").help("A point light with a shaft of lit air along its -Z.");
  c.property("shaftLength", &VolumetricLight::shaftLength, &VolumetricLight::setShaftLength,
             {.help = "Metres.", .min = 0});
  c.property("shaftWidth", &VolumetricLight::shaftWidth, &VolumetricLight::setShaftWidth,
             {.help = "Metres, at the far end.", .min = 0});
  c.property("haze", &VolumetricLight::haze, &VolumetricLight::setHaze,
             {.help = "How strongly the shaft shows.", .min = 0, .max = 1});
}

}  // namespace tercet
