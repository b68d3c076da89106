#include <xxhash.h>

#include <memory>

#include "core/text.h"
#include "world/world_state.h"

namespace tercet {
namespace {

class WorldHasher {
 public:
  WorldHasher() { XXH3_64bits_reset(state_.get()); }

  std::uint64_t digest() const { return XXH3_64bits_digest(state_.get()); }

  template <class... Plain>
  void addBytes(const Plain&... values) {
    (XXH3_64bits_update(state_.get(), &values, sizeof(values)), ...);
  }

  void addText(std::string_view text) {
    addBytes(text.size());
    XXH3_64bits_update(state_.get(), text.data(), text.size());
  }

  void addName(std::string_view name) {
    addBytes(name.size());
    for (const char c : name) addBytes(detail::foldCase(c));
  }

  void addObject(const Ref<Spatial>& object) { addBytes(object ? detail::SceneGraph::slotOf(*object) : detail::kNone); }

  // An asset counts by a few of its marks: its address differs from run to run, and its contents are large.
  void addValue(const Value& value) {
    addBytes(value.kind());
    switch (value.kind()) {
      case ValueKind::None: return;
      case ValueKind::Bool: return addBytes(value.as<bool>());
      case ValueKind::Int: return addBytes(value.as<std::int64_t>());
      case ValueKind::Float: return addBytes(value.as<float>());
      case ValueKind::String: return addText(value.as<std::string_view>());
      case ValueKind::Vec2: return addBytes(value.as<Vec2>());
      case ValueKind::Vec3: return addBytes(value.as<Vec3>());
      case ValueKind::Color: return addBytes(value.as<Color>());
      case ValueKind::Rotation: return addBytes(value.as<Quat>());
      case ValueKind::Object: return addObject(value.as<Ref<Spatial>>());
      case ValueKind::Mesh:
        if (const auto mesh = value.as<MeshPtr>()) addBytes(mesh->vertexCount(), mesh->radius());
        return;
      case ValueKind::Material:
        if (const auto material = value.as<MaterialPtr>()) addBytes(material->color, material->emissive);
        return;
      case ValueKind::Effect: return addBytes(value.as<EffectPtr>() != nullptr);
      case ValueKind::Shape: {
        const auto shape = value.as<Shape>();
        return addBytes(shape.kind(), shape.size(), shape.center());
      }
    }
  }

  void addDelivery(const Delivery& delivery) {
    addObject(delivery.target.object());
    addName(delivery.target.name());
    addName(delivery.input);
    addValue(delivery.value);
    addBytes(delivery.options.delay);
    addObject(delivery.options.caller);
    addObject(delivery.options.activator);
  }

  // The properties tell of the latest clip, but not of a fade.
  void addFade(const detail::Timeline& timeline, double tick) {
    if (timeline.playbacks.empty() || timeline.playbacks.back().fadeTicks == 0) return;
    const double clock = timeline.clock(tick);
    for (const detail::Playback& playback : timeline.playbacks) {
      addBytes(playback.clip, playback.loop, playback.time, playback.rate, clock - playback.start, playback.fadeTicks,
               clock - playback.fadeStart);
    }
  }

 private:
  std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_{XXH3_createState(), XXH3_freeState};
};

}  // namespace

std::uint64_t World::hash() const {
  WorldHasher hasher;
  const detail::SceneGraph& scene = state_.graph;
  hasher.addBytes(state_.tick, state_.random.state());
  for (std::uint32_t slot = 0; slot < scene.slotCount(); ++slot) {
    if (!scene.alive(slot)) continue;
    // Poses and velocities are among the properties.
    const Spatial& object = *scene.object(slot);
    hasher.addBytes(slot, scene.hierarchy.parent(slot));
    for (const PropertyView& property : classOf(object).properties()) hasher.addValue(property.get(object));
    if (const auto* animated = state_.animators.entry(slot))
      hasher.addFade(animated->player.timeline(), static_cast<double>(state_.tick));
  }
  for (const Delivery& delivery : waitingDeliveries()) hasher.addDelivery(delivery);
  return hasher.digest();
}

}  // namespace tercet
