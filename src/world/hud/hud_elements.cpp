#include <tercet/world/hud_elements.h>

#include "frame/hud/hud_record.h"
#include "world/hud/anchors.h"
#include "world/hud/hud_sync.h"
#include "world/world_state.h"

namespace tercet {
namespace {

constexpr Vec2 kScreenBarSize{200, 16}, kWorldBarSize{56, 8};

Vec2 sizeOr(Vec2 size, Vec2 otherwise) {
  return {size.x > 0 ? size.x : otherwise.x, size.y > 0 ? size.y : otherwise.y};
}

// The filled part of a bar's box.
detail::HudPart fillingOf(const BarStyle& style, float value) {
  detail::HudPart part;
  const int axis = style.fill == BarFill::Upwards || style.fill == BarFill::Downwards ? 1 : 0;
  if (style.fill == BarFill::Rightwards || style.fill == BarFill::Downwards) {
    part.to[axis] = value;
  } else {
    part.from[axis] = 1 - value;
  }
  part.fromOffset = style.padding * (1.0f - 2.0f * part.from);
  part.toOffset = style.padding * (1.0f - 2.0f * part.to);
  return part;
}

}  // namespace

HudElement::HudElement() { detail::HudSync::of(*this).addElement(*this); }

void HudElement::noteChange() { detail::HudSync::of(*this).note(detail::SceneGraph::slotOf(*this)); }

void HudElement::setCamera(Ref<Camera> camera) {
  if (camera) {
    detail::HudSync::of(*this).watchCamera(*camera);
  } else if (std::exchange(camera, {}) != Ref<Camera>()) {
    setVisible(false);
  }
  change(camera_, camera);
}

Vec2 HudElement::boxSize() const { return sizeOr(size_, Vec2(0)); }

bool HudElement::shown() const {
  for (const Spatial* object = this; object; object = object->parent().get()) {
    if (!object->visible() || object->destroyed()) return false;
  }
  return true;
}

bool HudElement::contains(Vec2 point) const {
  const detail::HudSync& sync = detail::HudSync::of(*this);
  const std::optional<detail::HudBox> box = sync.boxOf(*this);
  return box && box->holds(sync.toUnits(point));
}

void HudText::setText(std::string_view text) {
  if (text_ == text) return;
  text_ = text;
  noteChange();
}

void HudText::describe(detail::HudRecord& record) const {
  using Overflow = detail::HudWords::Overflow;
  const Vec2 shares = detail::sharesOf(anchor());
  const float align = static_cast<float>(static_cast<int>(style_.align) - static_cast<int>(TextAlign::Left)) / 2;
  record.font = detail::HudSync::of(*this).font(style_.font);
  record.addWords(text_, {.anchor = shares,
                          .align = style_.align == TextAlign::Automatic ? shares.x : align,
                          .overflow = size().x > 0 ? Overflow::Wrap : Overflow::Spill,
                          .size = style_.size,
                          .lineSpacing = style_.lineSpacing,
                          .bold = style_.bold,
                          .color = style_.color,
                          .outline = style_.outline,
                          .outlineColor = style_.outlineColor,
                          .shadowColor = style_.shadowColor});
}

Vec2 HudPanel::boxSize() const { return sizeOr(size(), Vec2(-1)); }

void HudPanel::describe(detail::HudRecord& record) const {
  record.shapes.push_back({.color = style_.color, .radius = style_.radius});
  if (style_.border > 0)
    record.shapes.push_back({.color = style_.borderColor, .radius = style_.radius, .ring = style_.border});
}

void HudImage::setFile(std::string_view file) {
  std::string name(file);  // it may be a view of `file_`
  setImage(name.empty() ? nullptr : world().materials().loadImage(name));
  file_ = std::move(name);
}

void HudImage::setImage(ImagePtr image) {
  if (image && !image->valid()) fail("a HUD image's size does not agree with its pixels");
  if (image) image = detail::WorldState::of(world()).assetUpdates.versions.images.latest(image);
  file_.clear();
  change(image_, image);
}

Vec2 HudImage::boxSize() const {
  const Vec2 given = sizeOr(size(), Vec2(0));
  const Vec2 natural = image_ ? Vec2(image_->width, image_->height) * glm::abs(style_.cropTo - style_.cropFrom) : given;
  if (!(natural.x > 0 && natural.y > 0)) return given;
  return sizeOr(given, natural * (given.x > 0 ? given.x / natural.x : given.y > 0 ? given.y / natural.y : 1));
}

void HudImage::describe(detail::HudRecord& record) const {
  if (!image_) return;
  record.image = image_;
  record.shapes.push_back({.color = style_.color,
                           .radius = style_.radius,
                           .angle = style_.angle,
                           .cropFrom = style_.cropFrom,
                           .cropTo = style_.cropTo});
}

Vec2 HudBar::boxSize() const { return sizeOr(size(), inWorld() ? kWorldBarSize : kScreenBarSize); }

void HudBar::describe(detail::HudRecord& record) const {
  record.shapes.push_back({.color = style_.background, .radius = style_.radius});
  record.shapes.push_back(
      {.part = fillingOf(style_, value_), .color = style_.color, .radius = style_.radius - style_.padding});
}

}  // namespace tercet
