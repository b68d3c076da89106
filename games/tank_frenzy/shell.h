#pragma once

#include <tercet/tercet.h>

namespace frenzy {

// It flies in an arc, and throws up earth and sparks where it hits something.
class Shell : public tercet::WorldObject {
 public:
  Shell(tercet::Vec3 from, tercet::Vec3 launchVelocity);

  void update(float seconds) override;
  void onContactBegin(const tercet::Contact& contact) override;
};

}  // namespace frenzy
