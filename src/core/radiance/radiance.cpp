#include "core/radiance/radiance.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <locale>
#include <sstream>

#include "core/srgb.h"
#include "core/text.h"

namespace tercet::detail {
namespace {

// Red, green and blue, and the exponent that they share.
using Rgbe = std::array<std::uint8_t, 4>;

class RadianceReader {
 public:
  RadianceReader(std::span<const std::byte> bytes, const std::string& name) : rest_(asText(bytes)), name_(name) {}

  Result<Image> read() {
    if (const Result<void> header = readHeader(); !header) return header.error();
    if (const Result<void> size = readSize(); !size) return size.error();

    // The pixels grow row by row, so a short file cannot claim much memory.
    std::vector<Rgbe> row(static_cast<std::size_t>(width_)), stored;
    for (int y = 0; y < height_; ++y) {
      if (!readRow(row)) return Error{name_, "is a damaged or truncated image"};
      if (fromRight_) std::reverse(row.begin(), row.end());
      stored.insert(stored.end(), row.begin(), row.end());
    }
    return imageOf(stored);
  }

 private:
  std::string_view nextLine() {
    std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    ++line_;
    while (line.ends_with('\r') || line.ends_with(' ')) line.remove_suffix(1);
    return line;
  }

  Result<void> readHeader() {
    for (std::string_view line = nextLine(); !line.empty(); line = nextLine()) {
      if (line.starts_with("FORMAT=") && !line.ends_with("32-bit_rle_rgbe"))
        return Error{name_, "is an HDR image whose format is not 32-bit_rle_rgbe", line_};
    }
    return {};
  }

  Result<void> readSize() {
    std::istringstream words{std::string(nextLine().substr(0, 100))};
    words.imbue(std::locale::classic());
    std::string down, across;
    words >> down >> height_ >> across >> width_;
    if (!words || (down != "-Y" && down != "+Y") || (across != "+X" && across != "-X") || width_ < 1 || height_ < 1)
      return Error{name_, R"(needs a size here, such as "-Y 512 +X 1024")", line_};
    fromBottom_ = down == "+Y";
    fromRight_ = across == "-X";
    if (width_ <= kMaxImageSize && height_ <= kMaxImageSize &&
        static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_) <= kMaxRadiancePixels)
      return {};
    return Error{name_,
                 fmt::format("is {} x {} pixels; the limit is {} on a side and {} in all", width_, height_,
                             kMaxImageSize, kMaxRadiancePixels),
                 line_};
  }

  std::uint8_t byteAt(std::size_t at) const { return static_cast<std::uint8_t>(rest_[at]); }

  bool readRow(std::span<Rgbe> row) {
    if (rest_.size() < 4) return false;
    if (row.size() < 8 || byteAt(0) != 2 || byteAt(1) != 2 || byteAt(2) > 127) return readWholePixels(row);
    if (byteAt(2) * 256 + byteAt(3) != width_) return false;
    rest_.remove_prefix(4);
    return readChannel(row, 0) && readChannel(row, 1) && readChannel(row, 2) && readChannel(row, 3);
  }

  // A pixel of (1, 1, 1) repeats the one before it. Several in a row are the digits of one count, lowest first.
  bool readWholePixels(std::span<Rgbe> row) {
    int shift = 0;
    for (std::size_t x = 0; x < row.size(); rest_.remove_prefix(4)) {
      if (rest_.size() < 4) return false;
      const Rgbe pixel{byteAt(0), byteAt(1), byteAt(2), byteAt(3)};
      const bool repeats = pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1;
      const std::size_t count = repeats ? std::size_t{pixel[3]} << shift : 1;
      if ((repeats && (x == 0 || shift > 8)) || count > row.size() - x) return false;
      std::ranges::fill(row.subspan(x, count), repeats ? Rgbe(row[x - 1]) : pixel);
      x += count;
      shift = repeats ? shift + 8 : 0;
    }
    return true;
  }

  bool readChannel(std::span<Rgbe> row, std::size_t channel) {
    while (!row.empty()) {
      if (rest_.empty()) return false;
      const bool run = byteAt(0) > 128;
      const std::size_t count = byteAt(0) - (run ? 128u : 0u), length = 1 + (run ? 1 : count);
      if (count == 0 || count > row.size() || length > rest_.size()) return false;
      for (std::size_t i = 0; i < count; ++i) row[i][channel] = byteAt(run ? 1 : 1 + i);
      row = row.subspan(count);
      rest_.remove_prefix(length);
    }
    return true;
  }

  Image imageOf(std::span<const Rgbe> stored) const {
    constexpr std::size_t kSteps = 4095;
    std::array<std::uint8_t, kSteps + 1> encoded{};
    for (std::size_t i = 0; i <= kSteps; ++i) {
      const double light = static_cast<double>(i) / kSteps;
      encoded[i] = static_cast<std::uint8_t>(std::lround(255 * encodeSrgb(light)));
    }
    const auto srgb = [&](float light) { return encoded[static_cast<std::size_t>(std::min(light, 1.0f) * kSteps)]; };

    Image image{width_, height_};
    image.pixels.reserve(stored.size());
    image.radiance.reserve(stored.size());
    const auto width = static_cast<std::size_t>(width_);
    for (int y = 0; y < height_; ++y) {
      const auto row = static_cast<std::size_t>(fromBottom_ ? height_ - 1 - y : y);
      for (const Rgbe& pixel : stored.subspan(row * width, width)) {
        const Vec3 light = Vec3(pixel[0], pixel[1], pixel[2]) * (pixel[3] ? std::ldexp(1.0f, pixel[3] - 136) : 0);
        image.radiance.push_back(light);
        image.pixels.push_back({srgb(light.r), srgb(light.g), srgb(light.b)});
      }
    }
    return image;
  }

  std::string_view rest_;
  const std::string& name_;
  int line_ = 0, width_ = 0, height_ = 0;
  bool fromBottom_ = false, fromRight_ = false;
};

}  // namespace

bool isRadiance(std::span<const std::byte> bytes) { return asText(bytes).starts_with("#?"); }

Result<Image> decodeRadiance(std::span<const std::byte> bytes, const std::string& name) {
  return RadianceReader(bytes, name).read();
}

}  // namespace tercet::detail
