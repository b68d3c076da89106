#include "render/effects/surfaces.h"

#include "assets/caching.h"
#include "assets/material_maps.h"
#include "render/effects/stand_ins.h"

namespace tercet::detail {
namespace {

bool usesUserSemantics(const Shader& shader) {
  const auto uses = [](const auto& each) { return each.source.userSemantic.has_value(); };
  return std::ranges::any_of(shader.variables, uses) || std::ranges::any_of(shader.textures, uses);
}

// The dead are dropped when the list would otherwise grow.
template <class T>
void addLiving(std::vector<std::weak_ptr<T>>& list, const std::shared_ptr<T>& added) {
  if (list.size() == list.capacity()) {
    std::erase_if(list, [](const std::weak_ptr<T>& each) { return each.expired(); });
    list.reserve(2 * list.size());
  }
  list.push_back(added);
}

}  // namespace

void Surfaces::apply(const Packet& packet) {
  for (const EffectChanges::Semantic& semantic : packet.effects.semantics) {
    if (semantic.number >= userSemantics_.size()) userSemantics_.resize(std::size_t{semantic.number} + 1);
    userSemantics_[semantic.number] = semantic.value;
  }
  const bool newTargets = noteTargets(packet.stage);
  if (std::exchange(gamma_, packet.stage.graphics.gamma) != packet.stage.graphics.gamma || newTargets) {
    for (const std::weak_ptr<Filled>& each : inGammaSpace_) {
      if (const std::shared_ptr<Filled> surface = each.lock()) fill(*surface);
    }
  }
  if (packet.effects.semantics.empty()) return;
  for (const std::weak_ptr<Filled>& each : withUserSemantics_) {
    const std::shared_ptr<Filled> surface = each.lock();
    if (!surface) continue;
    updateUserSemantics(*surface->part.shader, inputsOf(*surface), surface->bytes);
    bytesSent_ += surface->constants.write(0, surface->bytes);
    fillTextures(*surface);
  }
}

std::shared_ptr<const Surface> Surfaces::surfaceFor(const Look::Part& part, const MeshPtr& mesh) {
  const BaseMesh* withVariables = mesh && !mesh->variables().empty() ? mesh.get() : nullptr;
  const bool additive = has(part.states, RenderState::AdditiveBlend);
  return findOrMake(surfaces_, {part.shader.get(), part.material.get(), withVariables, additive}, [&] {
    const auto surface = std::make_shared<Filled>(device_);
    surface->part = part;
    if (withVariables) surface->meshVariables = mesh->variables();
    if (additive) surface->meshVariables["tercetAdditive"] = Vec4(1);
    fill(*surface);
    if (part.shader->gammaSpace) addLiving(inGammaSpace_, surface);
    if (usesUserSemantics(*part.shader)) addLiving(withUserSemantics_, surface);
    return std::shared_ptr<const Surface>(surface);
  });
}

gpu::TextureId Surfaces::texture(const ImagePtr& image, bool srgb, TextureKind kind) {
  const auto release = [&device = device_](gpu::TextureId id) { device.destroy(id); };
  return textures_.try_emplace({srgb, kind}, release).first->second.get(image, [&] {
    if (!image->valid()) fail("a material has an image whose size does not agree with its pixels");
    bytesSent_ += image->pixels.size() * sizeof(Pixel);
    return device_.createTexture(*image, srgb, kind);
  });
}

std::size_t Surfaces::collect() {
  for (auto& [form, cache] : textures_) cache.collect();
  return std::exchange(bytesSent_, 0);
}

MaterialInputs Surfaces::inputsOf(const Filled& surface) const {
  const Look::Part& part = surface.part;
  return {*part.material, surface.meshVariables, userSemantics_, part.standInMaterial,
          gamma_ && part.shader->gammaSpace};
}

void Surfaces::fill(Filled& surface) {
  std::vector<std::byte> bytes = materialConstants(*surface.part.shader, inputsOf(surface));
  bytesSent_ += surface.constants.write(0, bytes);
  if (usesUserSemantics(*surface.part.shader)) surface.bytes = std::move(bytes);
  fillTextures(surface);
}

void Surfaces::fillTextures(Filled& surface) {
  const std::vector<Shader::Texture>& slots = surface.part.shader->textures;
  surface.textures.resize(slots.size());
  for (std::size_t slot = 0; slot < slots.size(); ++slot)
    surface.textures[slot] = textureFor(slots[slot], inputsOf(surface));
}

Surface::Texture Surfaces::textureFor(const Shader::Texture& slot, const MaterialInputs& inputs) {
  const auto* entry = std::ranges::find(kMaterialMaps, slot.source.field, &MaterialMap::name);
  const bool isMap = entry != std::end(kMaterialMaps);
  const ParameterValue* given = givenValue(slot.source, {ParameterKind::Texture}, inputs);
  TextureMap map{.image = given ? given->texture() : nullptr};
  if (!map.image && isMap) map = inputs.material.*entry->member;
  if (!map.image && slot.source.initial) map = {.image = slot.source.initial->texture()};
  const SamplerState sampler = slot.sampler.value_or(samplerStateOf(map.sampling));
  if (!map.image) return {texture(standIn(slot.standIn, slot.kind), false, slot.kind), sampler};

  // What a camera has drawn is only in the sRGB texture of its image.
  const bool srgb = slot.srgb.value_or(isMap && entry->holdsColor) || isTarget(map.image);
  return {texture(map.image, srgb, slot.kind), sampler};
}

const ImagePtr& Surfaces::standIn(StandIn which, TextureKind kind) {
  ImagePtr& image = standIns_[{which, kind}];
  if (!image) image = std::make_shared<const Image>(standInImage(which, kind));
  return image;
}

// Returns whether there is a new one.
bool Surfaces::noteTargets(const Stage& stage) {
  bool added = false;
  for (const StageCamera& camera : stage.cameras) {
    if (!camera.target || isTarget(camera.target)) continue;
    addLiving(targets_, camera.target);
    added = true;
  }
  return added;
}

bool Surfaces::isTarget(const ImagePtr& image) const {
  return std::ranges::any_of(targets_, [&](const std::weak_ptr<const Image>& each) { return each.lock() == image; });
}

}  // namespace tercet::detail
