#include "render/overlay/label_layer.h"

#include <stb_easy_font.h>

#include <tuple>

namespace tercet::detail {
namespace {

constexpr std::size_t kMostStrokesInLetter = 16;

// A label whose point is this far outside the view, in half widths, may still reach into it.
constexpr float kLabelMargin = 1.5f;

}  // namespace

void LabelLayer::apply(const Packet& packet) {
  if (packet.betweenTicks) return;
  labels_ = packet.labels;
  text_ = packet.labelText;
}

void LabelLayer::paint(const View& view, int pictureHeight, OverlayPainter& painter) {
  if (labels_.empty()) return;
  findShown(view);
  vertices_.clear();
  indices_.clear();
  const float scale = std::max(1.0f, std::round(static_cast<float>(pictureHeight) / 450));
  for (const Shown& shown : shown_) {
    spell(std::span(text_).subspan(shown.firstLetter, labels_[shown.label].length));
    addLabel(shown.anchor, labels_[shown.label].color, scale);
  }
  const OverlayMesh::Run all{0, static_cast<std::uint32_t>(indices_.size()), view.area};
  painter.paint(OverlayMesh{Vec2(view.area.width, view.area.height), vertices_, indices_, {&all, 1}}, view.area);
}

// From back to front.
void LabelLayer::findShown(const View& view) {
  shown_.clear();
  for (std::size_t i = 0, letter = 0; i < labels_.size(); letter += labels_[i++].length) {
    const Vec4 clip = view.viewProjection * Vec4(labels_[i].position, 1);
    const Vec3 place = Vec3(clip) / clip.w;
    if (!(clip.w > 0 && place.z >= 0 && place.z <= 1 && std::abs(place.x) < kLabelMargin &&
          std::abs(place.y) < kLabelMargin))
      continue;
    shown_.push_back(
        {place.z, Vec2(1 + place.x, 1 - place.y) * Vec2(view.area.width, view.area.height) / 2.0f, i, letter});
  }
  const auto farther = [](const Shown& a, const Shown& b) {
    return std::tie(a.depth, a.label) < std::tie(b.depth, b.label);
  };
  const auto first = shown_.end() - static_cast<std::ptrdiff_t>(std::min(shown_.size(), kMostShown));
  std::nth_element(shown_.begin(), first, shown_.end(), farther);
  shown_.erase(shown_.begin(), first);
  std::ranges::sort(shown_, farther);
}

void LabelLayer::spell(std::span<const char> text) {
  letters_.clear();
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte == '\r' || (byte & 0xc0) == 0x80) continue;  // the second is the rest of a character in UTF-8
    letters_ += byte == '\t' ? ' ' : byte == '\n' || (byte >= ' ' && byte <= '~') ? letter : '?';
  }
}

// Adds `letters_` on a dark plate.
void LabelLayer::addLabel(Vec2 anchor, Color color, float scale) {
  if (letters_.empty()) return;
  strokes_.resize(std::max(strokes_.size(), 4 * kMostStrokesInLetter * letters_.size()));
  const auto strokes = static_cast<std::size_t>(stb_easy_font_print(0, 0, letters_.data(), nullptr, strokes_.data(),
                                                                    static_cast<int>(strokes_.size() * sizeof(Vec4))));
  const Vec2 size = Vec2(stb_easy_font_width(letters_.data()), stb_easy_font_height(letters_.data()) - 1) * scale;
  const Vec2 corner = glm::round(anchor - Vec2(size.x / 2, size.y + scale));

  addRectangle(corner - Vec2(3, 2) * scale, corner + size + Vec2(2, 0) * scale, {0, 0, 0, 0.93f * color.a});
  for (std::size_t i = 0; i < strokes; ++i)
    addRectangle(corner + Vec2(strokes_[4 * i]) * scale, corner + Vec2(strokes_[4 * i + 2]) * scale, color.rgba());
}

void LabelLayer::addRectangle(Vec2 min, Vec2 max, Vec4 color) {
  const auto first = static_cast<std::uint32_t>(vertices_.size());
  for (const Vec2 corner : {min, Vec2(max.x, min.y), max, Vec2(min.x, max.y)})
    vertices_.push_back({Vec3(corner, 0), Vec2(0), color});
  indices_.insert(indices_.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
}

}  // namespace tercet::detail
