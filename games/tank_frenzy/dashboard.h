#pragma once

#include <array>

#include "tank.h"

namespace frenzy {

class Commander;

// What one player sees over the picture. Its constructor makes its parts, so a saved game needs no Refs to them.
class Dashboard : public HudPanel {
 public:
  Dashboard();

  void showOn(Ref<Camera> camera);
  void show(const Commander& commander);
  void aim(Vec3 point, bool locked);
  void flash();

  static void reflect(Class<Dashboard>& c);

 private:
  void sweepRadar(const Commander& commander);

  Ref<HudPanel> hurt_, sight_;
  Ref<HudBar> health_, reload_;
  Ref<HudText> lives_, score_, boosts_;
  std::array<Ref<HudPanel>, 96> blips_;
};

}  // namespace frenzy
