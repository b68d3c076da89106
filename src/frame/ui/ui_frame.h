// What the debugger shows, as plain data. It crosses the threads by itself, so it needs no tick.
#pragma once

#include <tercet/core/image.h>
#include <tercet/core/lens.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tercet::detail {

struct UiVertex {
  Vec2 position{0};  // in pixels from the top left corner of the picture
  Vec2 uv{0};
  Pixel color{};  // sRGB, with alpha not multiplied in; the atlas's texel multiplies it
};

// Triangles of either winding, blended in order with no depth test.
struct UiDraw {
  std::uint32_t firstIndex = 0, indexCount = 0;
  glm::ivec2 clipMin{0}, clipMax{0};  // in pixels: within UiFrame::size, and never empty
};

// It sees every layer, and takes the place of all the game's cameras that draw on the screen.
struct FreeCamera {
  Vec3 position{0};
  Quat rotation = kNoRotation;
  Lens lens{};
};

enum class UiCursor : std::uint8_t { Arrow, Text, Hand, ResizeAcross, ResizeUpDown, Move };

// What the debugger asks of the window.
struct UiWindowRequest {
  bool freeMouse = false;  // whatever WindowSettings::captureMouse says
  bool typing = false;     // Text events are wanted
  UiCursor cursor = UiCursor::Arrow;
  std::uint32_t copies = 0;  // when it changes, `copied` goes on the clipboard
  std::string copied{};
};

// As it is first made, it is a closed debugger: it draws nothing and changes nothing.
struct UiFrame {
  Vec2 size{0};  // of the picture that it was laid out for, which after a resize is briefly not the one drawn
  std::vector<UiVertex> vertices{};
  std::vector<std::uint32_t> indices{};
  std::vector<UiDraw> draws{};
  std::shared_ptr<const Image> atlas{};  // white, with coverage in alpha; the same image until the glyphs change

  // The part of the picture that stands for the whole of it to the game's cameras, and has its shape; or the part that
  // the free camera fills. The triangles cover all the rest.
  Viewport scene{};
  std::optional<FreeCamera> camera{};

  UiWindowRequest window{};

  bool open() const { return atlas != nullptr; }

  // Where a viewport of the game's is drawn.
  Viewport place(const Viewport& viewport) const {
    return {scene.position + viewport.position * scene.size, viewport.size * scene.size};
  }
};

}  // namespace tercet::detail
