#pragma once

#include <span>
#include <string>

#include "core/function_ref.h"
#include "debugger/widgets.h"

namespace tercet::detail::ui {

// Such as "1.25 MB" and "0.31 ms".
std::string bytesText(double bytes);
std::string millisecondsText(double milliseconds);

// How many of the latest samples a plot shows.
inline constexpr std::size_t kPlottedSamples = 180;

// Stacked bars, with the latest at the right. The scale fits all but the rare spike, which is marked.
struct Plot {
  std::size_t samples;            // at most kPlottedSamples, oldest first
  std::span<const ImU32> layers;  // their colours, from the bottom up
  FunctionRef<float(std::size_t sample, std::size_t layer)> value;
  std::string (*format)(double);
};

// Returns the sample under the mouse, or -1.
int plot(const char* id, const Plot& data, Vec2 size);

// A small square of colour, at the start of a line of text.
void swatch(ImU32 color, bool filled = true);

// At the right edge of the window or the table's cell.
void textAtRight(std::string_view words, ImU32 color = kText);

}  // namespace tercet::detail::ui
