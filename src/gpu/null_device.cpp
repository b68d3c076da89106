#include "gpu/null_device.h"

#include <cmath>

#include "core/srgb.h"

namespace tercet::detail::gpu {

Image NullDevice::readFrame() {
  const auto encode = [this](float linear) {
    float value = linear > 0 ? std::fmin(linear, 1.0f) : 0;
    if (frame_.srgb) value = encodeSrgb(value);
    return static_cast<std::uint8_t>(std::lround(value * 255));
  };
  const Color& color = frame_.background;
  Image image{frame_.width, frame_.height};
  image.pixels.assign(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height),
                      {encode(color.r), encode(color.g), encode(color.b)});
  return image;
}

}  // namespace tercet::detail::gpu
