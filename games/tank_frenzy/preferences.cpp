#include "preferences.h"

#include <algorithm>
#include <sstream>

namespace frenzy {

constexpr const char* kPreferencesFile = "preferences.txt";

// The file has a name and a number on each line. Names that it does not know are passed over.
Preferences Preferences::read(World& world) {
  Preferences found;
  const Result<std::string> text = readUserFile(world, kPreferencesFile);
  std::istringstream lines(text ? text.value() : "");
  std::string name;
  for (int value = 0; lines >> name >> value;) {
    if (name == "low") found.low = value != 0;
    if (name == "sound") found.sound = std::clamp(value, 0, 100);
    if (name == "music") found.music = std::clamp(value, 0, 100);
  }
  return found;
}

void Preferences::write(World& world) const {
  std::ostringstream text;
  text << "version 1\nlow " << low << "\nsound " << sound << "\nmusic " << music << '\n';
  if (const auto written = writeUserFile(world, kPreferencesFile, text.str()); !written)
    warn(written.error().message());
}

void Preferences::apply(World& world) const {
  world.audio().setVolume(SoundGroup::Effects, static_cast<float>(sound) / 100);
  world.audio().setVolume(SoundGroup::Music, static_cast<float>(music) / 100);

  GraphicsSettings& graphics = world.graphics();
  graphics.antialiasing = low ? Antialiasing::Off : Antialiasing::Automatic;
  graphics.detailError = low ? 4 : 1;
  Sky& sky = world.atmosphere().sky;
  sky.kind = low ? SkyKind::None : SkyKind::Procedural;
  world.setBackground(mix(sky.horizon, sky.zenith, 0.4f));
  world.setSunShadows(!low, 90);
  for (const char* name : {"lamps", "scenery"}) {
    if (const Ref<Node> costly = world.find(name)) costly->setVisible(!low);
  }
  for (const Ref<Camera>& camera : world.findAll<Camera>()) {
    camera->setPerspective(camera->lens().zoom, 0.3f, low ? 240 : 700);
  }
}

}  // namespace frenzy
