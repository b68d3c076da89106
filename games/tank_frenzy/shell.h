#pragma once

#include <tercet/tercet.h>

namespace frenzy {

// It flies in an arc, and throws up earth and sparks where it lands.
class Shell : public tercet::WorldObject {
 public:
  Shell(tercet::Vec3 from, tercet::Vec3 launchVelocity);

  void update(float seconds) override;
};

}  // namespace frenzy
