#include "debugger/graphs/plots.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace tercet::detail::ui {
namespace {

// The first of 1, 2, 4, 6, 10, 20 and so on, up or down, that is not below it. Each has a round half.
float roundedUp(float value) {
  if (!(value > 0)) return 1;
  const float unit = std::pow(10.0f, std::floor(std::log10(value)));
  for (const float step : {1.0f, 2.0f, 4.0f, 6.0f}) {
    if (step * unit >= value) return step * unit;
  }
  return 10 * unit;
}

float topOf(const Plot& data) {
  std::array<float, kPlottedSamples> totals{};
  for (std::size_t sample = 0; sample < data.samples; ++sample) {
    for (std::size_t layer = 0; layer < data.layers.size(); ++layer) totals[sample] += data.value(sample, layer);
  }
  std::ranges::sort(totals, std::greater());
  const float usual = totals[(data.samples + 15) / 30];
  return roundedUp(usual > 0 ? 1.15f * usual : totals[0]);
}

void drawBar(const Plot& data, std::size_t sample, Vec2 topLeft, Vec2 bottomRight, float pixelsPerUnit) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  float sum = 0, floor = bottomRight.y;
  for (std::size_t layer = 0; layer < data.layers.size(); ++layer) {
    sum += data.value(sample, layer);
    const float ceiling = std::max(std::round(bottomRight.y - sum * pixelsPerUnit), topLeft.y);
    if (ceiling < floor) list.AddRectFilled({topLeft.x, ceiling}, {bottomRight.x, floor}, data.layers[layer]);
    floor = ceiling;
  }
  if (sum * pixelsPerUnit > bottomRight.y - topLeft.y)
    list.AddRectFilled(toIm(topLeft), {bottomRight.x, topLeft.y + px(2)}, kText);
}

void drawScaleMark(const std::string& label, Vec2 place) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 size = fromIm(ImGui::CalcTextSize(label.c_str())) + Vec2(px(8), 0);
  list.AddRectFilled(toIm(place), toIm(place + size), kShade, px(3));
  list.AddText({place.x + px(4), place.y}, kDim, label.c_str());
}

}  // namespace

std::string bytesText(double bytes) {
  if (bytes < 999.5) return fmt::format("{:.3g} B", bytes);
  if (bytes < 999.5e3) return fmt::format("{:.3g} kB", bytes / 1e3);
  return bytes < 999.5e6 ? fmt::format("{:.3g} MB", bytes / 1e6) : fmt::format("{:.2f} GB", bytes / 1e9);
}

std::string millisecondsText(double milliseconds) {
  return fmt::format("{:.{}f} ms", milliseconds, milliseconds >= 10 ? 1 : milliseconds >= 0.1 ? 2 : 3);
}

int plot(const char* id, const Plot& data, Vec2 size) {
  size = glm::floor(glm::max(size, Vec2(px(24))));
  const Vec2 min = glm::floor(fromIm(ImGui::GetCursorScreenPos())), max = min + size;
  ImGui::InvisibleButton(id, toIm(size));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(toIm(min), toIm(max), kBackdrop, px(3));
  for (const float share : {0.25f, 0.5f, 0.75f}) {
    const float y = std::round(min.y + share * size.y);
    list.AddRectFilled({min.x, y}, {max.x, y + 1}, withAlpha(kFaint, share == 0.5f ? 110 : 45));
  }

  const float top = topOf(data), width = size.x / kPlottedSamples, mouse = ImGui::GetIO().MousePos.x;
  int hovered = -1;
  for (std::size_t sample = 0; sample < data.samples; ++sample) {
    const auto age = static_cast<float>(data.samples - sample);
    const Vec2 from(std::round(max.x - age * width), min.y), to(std::round(max.x - (age - 1) * width), max.y);
    drawBar(data, sample, from, to, size.y / top);
    if (!ImGui::IsItemHovered() || mouse < from.x || mouse >= to.x) continue;
    hovered = static_cast<int>(sample);
    list.AddRectFilled(toIm(from), toIm(to), withAlpha(kText, 110));
  }
  drawScaleMark(data.format(top), min);
  return hovered;
}

void swatch(ImU32 color, bool filled) {
  const float side = px(9);
  ImGui::TextUnformatted("");  // unlike a Dummy, it lies on the line's text
  const Vec2 min = glm::floor(fromIm(ImGui::GetItemRectMin()) + Vec2(0, (ImGui::GetTextLineHeight() - side + 1) / 2));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  filled ? list.AddRectFilled(toIm(min), toIm(min + side), color, px(2))
         : list.AddRect(toIm(min), toIm(min + side), color, px(2));
  ImGui::SameLine(0, side + px(5));
}

void textAtRight(std::string_view words, ImU32 color) {
  const float spare =
      ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0f));
  text(words, color);
}

}  // namespace tercet::detail::ui
