#pragma once

#include "frame/packet.h"
#include "world/world_state.h"

namespace tercet::detail {

// Turns what changed in a tick into records for the renderer.
class PacketWriter {
 public:
  PacketWriter(WorldState& state, Jobs& jobs) : state_(state), jobs_(jobs) {}

  void write(Packet& packet);

 private:
  // Remembers a value from tick to tick, to say how it is changing.
  template <class T>
  struct History {
    std::optional<T> last;
    bool changed = false;

    Changing<T> advance(T value) {
      const T step = value - last.value_or(value);
      last = value;
      const bool changedBefore = std::exchange(changed, step != T(0));
      return {value, step, changed && changedBefore};
    }
  };

  void writeStage(Packet& packet);
  void writeStates(Packet& packet);
  void writeMotion(Packet& packet);
  void writeLines(Packet& packet);
  std::shared_ptr<const Look> makeLook(const MeshRenderer& renderer);

  WorldState& state_;
  Jobs& jobs_;
  History<Vec4> background_;
  History<float> zoom_;
  Ref<Camera> lastCamera_;
  MaterialPtr plainMaterial_ = std::make_shared<const Material>();
};

}  // namespace tercet::detail
