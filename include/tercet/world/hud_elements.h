// What a HUD is made of. Lengths are in units, of which the picture is kHudHeight high at any size; y grows downwards.
#pragma once

#include <tercet/assets/material.h>
#include <tercet/reflect/class.h>
#include <tercet/reflect/output.h>
#include <tercet/scene/camera.h>

#include <string>

namespace tercet {

namespace detail {
class HudSync;
class MenuRows;
struct HudRecord;
}  // namespace detail

// The height of the picture in units, whatever it is in pixels.
inline constexpr float kHudHeight = 720;

// A point of a box: a corner, the middle of a side, or the centre.
enum class Anchor : std::uint8_t { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

// What all kinds of element share. A game may derive from one of the kinds, but not from this.
// An element is a box within a frame, which is the first of these that applies:
//  - with inWorld(), the point where a camera sees the element's own position;
//  - with a camera(), that camera's viewport;
//  - the box of its parent, if that is an element;
//  - the screen.
// Like any node, it is hidden and destroyed with its parent.
class HudElement : public Node {
 public:
  // This point of the box lies on the same point of the frame, moved by the offset.
  Anchor anchor() const { return anchor_; }
  void setAnchor(Anchor anchor) { change(anchor_, anchor); }
  Vec2 offset() const { return offset_; }
  void setOffset(Vec2 offset) { change(offset_, offset); }

  // Each class says what 0 stands for.
  Vec2 size() const { return size_; }
  void setSize(Vec2 size) { change(size_, size); }

  // It fades the elements below it too.
  float opacity() const { return opacity_; }
  void setOpacity(float opacity) { change(opacity_, opacity); }

  // Children are drawn over their parent. Of siblings, the higher order is on top, and then the one spawned later.
  int order() const { return order_; }
  void setOrder(int order) { change(order_, order); }

  // It is shown only while this camera draws on the screen. In the world, no other camera shows it.
  // When the camera is destroyed, the element is hidden.
  Ref<Camera> camera() const { return camera_; }
  void setCamera(Ref<Camera> camera);

  bool inWorld() const { return inWorld_; }
  void setInWorld(bool inWorld) { change(inWorld_, inWorld); }

  // In the world: metres straight up from its position, however its parent has turned.
  float lift() const { return lift_; }
  void setLift(float metres) { change(lift_, metres); }

  // In the world: it has faded out at this many metres from the camera. 0 for no limit.
  float maxDistance() const { return maxDistance_; }
  void setMaxDistance(float metres) { change(maxDistance_, metres); }

  // Whether it and all above it are visible.
  bool shown() const;

  // Whether its box is shown and holds this point, in pixels as Input::mousePosition() is.
  bool contains(Vec2 point) const;

  static void reflect(Class<HudElement>& c);

 private:
  friend class HudBar;
  friend class HudImage;
  friend class HudMenu;
  friend class HudPanel;
  friend class HudText;
  friend class detail::HudSync;
  HudElement();

  template <class T>
  void change(T& member, const T& value) {
    if (member == value) return;
    member = value;
    noteChange();
  }
  void noteChange();

  virtual Vec2 boxSize() const;  // negative to fill the frame
  virtual void describe(detail::HudRecord& record) const = 0;

  Ref<Camera> camera_;
  Vec2 offset_{0}, size_{0};
  float opacity_ = 1, lift_ = 0, maxDistance_ = 0;
  int order_ = 0;
  Anchor anchor_ = Anchor::Center;
  bool inWorld_ = false;
};

// Automatic follows the element's anchor.
enum class TextAlign : std::uint8_t { Automatic, Left, Center, Right };

// How a HudText looks.
struct TextStyle {
  float size = 24;  // of the font's em
  Color color{};
  bool bold = false;
  TextAlign align = TextAlign::Automatic;
  float outline = 0;  // its width
  Color outlineColor{0, 0, 0};
  Color shadowColor{0, 0, 0, 0.6f};  // an alpha of 0 for no shadow
  float lineSpacing = 1.25f;         // from one line to the next, in ems
  std::string font{};  // a TrueType or OpenType file under the asset root; the built-in font has what it lacks

  bool operator==(const TextStyle&) const = default;
};

// UTF-8, shown as it is; "\n" starts a line. With a width, it wraps. It may reach out of its box.
class HudText : public HudElement {
 public:
  const std::string& text() const { return text_; }
  void setText(std::string_view text);

  const TextStyle& style() const { return style_; }
  void setStyle(const TextStyle& style) { change(style_, style); }
  void setColor(Color color) { change(style_.color, color); }

  static void reflect(Class<HudText>& c);

 private:
  void describe(detail::HudRecord& record) const override;

  std::string text_;
  TextStyle style_;
};

// How a HudPanel looks.
struct PanelStyle {
  Color color{0.005f, 0.007f, 0.012f, 0.7f};
  float radius = 0;  // of the corners
  float border = 0;  // its width
  Color borderColor{};

  bool operator==(const PanelStyle&) const = default;
};

// A plain box. A width or height of 0 fills the frame.
class HudPanel : public HudElement {
 public:
  const PanelStyle& style() const { return style_; }
  void setStyle(const PanelStyle& style) { change(style_, style); }
  void setColor(Color color) { change(style_.color, color); }

  static void reflect(Class<HudPanel>& c);

 private:
  Vec2 boxSize() const override;
  void describe(detail::HudRecord& record) const override;

  PanelStyle style_;
};

// How a HudImage looks.
struct ImageStyle {
  Color color{};                   // multiplies it
  float radius = 0;                // of the corners
  float angle = 0;                 // clockwise about its centre, as for a needle
  Vec2 cropFrom{0}, cropTo{1, 1};  // the part that is shown, in fractions from the top left corner

  bool operator==(const ImageStyle&) const = default;
};

// A width or height of 0 keeps the image's shape. With both 0, a pixel is a unit.
class HudImage : public HudElement {
 public:
  // Under the asset root. One that is missing or bad gives a warning and a placeholder.
  const std::string& file() const { return file_; }
  void setFile(std::string_view file);

  // Any image, such as a camera's target for a map. Levels and saved games keep only a file's name.
  const ImagePtr& image() const { return image_; }
  void setImage(ImagePtr image);

  const ImageStyle& style() const { return style_; }
  void setStyle(const ImageStyle& style) { change(style_, style); }
  void setColor(Color color) { change(style_.color, color); }
  void setAngle(float angle) { change(style_.angle, angle); }

  static void reflect(Class<HudImage>& c);

 private:
  friend class detail::HudSync;

  Vec2 boxSize() const override;
  void describe(detail::HudRecord& record) const override;

  std::string file_;
  ImagePtr image_;
  ImageStyle style_;
};

// The way that a bar grows.
enum class BarFill : std::uint8_t { Rightwards, Leftwards, Upwards, Downwards };

// How a HudBar looks.
struct BarStyle {
  Color color{0.1f, 0.65f, 0.12f};
  Color background{0.005f, 0.007f, 0.012f, 0.7f};
  float radius = 4;   // of the corners
  float padding = 2;  // of background around the filling
  BarFill fill = BarFill::Rightwards;

  bool operator==(const BarStyle&) const = default;
};

// Shows a share of a whole. A size of 0 stands for 200 by 16, or 56 by 8 in the world.
class HudBar : public HudElement {
 public:
  // Kept from 0 to 1.
  float value() const { return value_; }
  void setValue(float value) { change(value_, value > 0 ? (value < 1 ? value : 1.0f) : 0.0f); }

  const BarStyle& style() const { return style_; }
  void setStyle(const BarStyle& style) { change(style_, style); }
  void setColor(Color color) { change(style_.color, color); }

  static void reflect(Class<HudBar>& c);

 private:
  Vec2 boxSize() const override;
  void describe(detail::HudRecord& record) const override;

  float value_ = 1;
  BarStyle style_;
};

}  // namespace tercet
