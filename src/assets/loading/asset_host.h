#pragma once

#include <tercet/assets/mesh.h>
#include <tercet/effects/effect.h>

#include <string>
#include <vector>

#include "assets/loading/file_watcher.h"
#include "assets/loading/load_queue.h"
#include "assets/loading/versions.h"
#include "effects/shader_form.h"

namespace tercet::detail {

struct AssetVersions {
  Versions<BaseMesh> meshes;
  Versions<Image> images;
};

// What the managers need of the world that they serve. A manager with none loads at once and never reloads.
class AssetHost {
 public:
  // Whatever shows any version of `old` shows `fresh` from this tick on.
  virtual void replace(const MeshPtr& old, const MeshPtr& fresh) = 0;
  virtual void replace(const ImagePtr& old, const ImagePtr& fresh) = 0;

  virtual std::vector<ShaderForm> formsInUse(const Effect& effect) const = 0;
  virtual void shadersChanged(const Effect& effect) = 0;

  AssetVersions versions;
  LoadQueue loads;
  FileWatcher watcher;

 protected:
  ~AssetHost() = default;
};

}  // namespace tercet::detail
