#pragma once

#include "frame/hud/hud_record.h"
#include "gpu/device.h"
#include "render/hud/hud_quad.h"
#include "render/render_scene.h"

namespace tercet::detail {

// The render thread's copy of the HUD's elements, and which of them are shown, in what order.
class HudTree {
 public:
  struct Element {
    HudRecord record{};
    bool stale = true;  // its quads

    // From arrange(), for one that is shown.
    const Element* parent = nullptr;
    const Element* pin = nullptr;  // itself or an ancestor: the element in the world that it is drawn with
    std::uint32_t rank = 0;        // in the order of drawing
    std::uint32_t layers = 0;

    // The rest is for HudCanvas.
    std::optional<HudBox> box{};  // in units from the picture's corner, or from its pin's point
    float opacity = 1;
    HudBox pixels{};
    std::vector<HudQuad> quads{};
    gpu::TextureId image{};
  };

  explicit HudTree(const RenderScene& scene) : scene_(scene) {}

  // After the scene has had the packet. Returns whether anything that the HUD shows may have changed.
  bool apply(const Packet& packet);

  // Brings the lists below up to date. Returns whether they may differ from before.
  bool arrange();

  // Each comes after its parent.
  std::span<Element* const> shown() const { return shown_; }

  // Those of them that are on the screen; and the others, with each pin followed by what is drawn with it.
  std::span<Element* const> onScreen() const { return onScreen_; }
  std::span<Element* const> pinned() const { return pinned_; }

  void markAllStale();

 private:
  // What a slot inherits. Only elements and their ancestors have one from the latest arrangement.
  struct Lineal {
    std::uint32_t arrangement = 0;
    std::uint32_t layers = 0;
    bool hidden = false;
  };

  void apply(const HudRecord& record);
  Lineal inherited(std::uint32_t slot);
  void findVisible();
  void visit(Element& element);

  const RenderScene& scene_;
  Slab<Element> elements_;
  SparseColumn<std::uint32_t> ids_{kNone};
  SparseColumn<Lineal> lineals_;
  std::uint32_t arrangement_ = 1;
  bool disarranged_ = false;
  std::vector<Element*> shown_, onScreen_, pinned_;

  std::vector<Element*> visible_, pending_;
  std::vector<std::uint32_t> ancestors_;
};

}  // namespace tercet::detail
