#include "render/atmosphere/panorama.h"

#include <tercet/core/color.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace tercet::detail {
namespace {

constexpr float kRoughnessStep = 0.6f;  // from one level to the next wider one
constexpr int kWidestBlurred = 512;     // beyond it, a lobe is no larger than a texel
constexpr float kLobeShare = 0.97f;     // of the facets; the rest are a long, faint tail

// The most that is kept of a texel, so that its sums stay finite.
constexpr float kBrightestTexel = 1e9f;

// Where a new texel takes its value from, along one axis.
struct ResampleTap {
  int source;
  float weight;
};

// A tent as wide as the larger of the two texels, which interpolates when enlarging and averages when reducing.
std::vector<std::vector<ResampleTap>> resampleTaps(int from, int to, bool wraps) {
  const float step = static_cast<float>(from) / static_cast<float>(to), reach = std::max(step, 1.0f);
  std::vector<std::vector<ResampleTap>> all(static_cast<std::size_t>(to));
  for (std::size_t i = 0; i < all.size(); ++i) {
    const float middle = (static_cast<float>(i) + 0.5f) * step - 0.5f;
    float total = 0;
    for (int at = static_cast<int>(std::floor(middle - reach)) + 1; static_cast<float>(at) < middle + reach; ++at) {
      const float weight = 1 - std::abs(static_cast<float>(at) - middle) / reach;
      all[i].push_back({wraps ? (at % from + from) % from : std::clamp(at, 0, from - 1), weight});
      total += weight;
    }
    for (ResampleTap& tap : all[i]) tap.weight /= total;
  }
  return all;
}

// The inner loop of all that is here. Plain floats, so that the compiler vectorises it.
void addScaledTexels(Vec4* to, const Vec4* from, int count, float weight) {
  float* sums = &to->x;
  const float* values = &from->x;
  for (int i = 0; i < 4 * count; ++i) sums[i] += values[i] * weight;
}

// `rowAt(y)` gives one row of the source.
template <class RowAt>
Panorama resampled(int sourceWidth, int sourceHeight, int width, const RowAt& rowAt) {
  Panorama result(width);
  const auto across = resampleTaps(sourceWidth, width, true), down = resampleTaps(sourceHeight, result.height(), false);
  std::vector<Vec4> mixed;
  for (int y = 0; y < result.height(); ++y) {
    mixed.assign(static_cast<std::size_t>(sourceWidth), Vec4(0));
    for (const ResampleTap& tap : down[static_cast<std::size_t>(y)])
      addScaledTexels(mixed.data(), rowAt(tap.source), sourceWidth, tap.weight);
    Vec4* texel = result.row(y);
    for (const std::vector<ResampleTap>& taps : across) {
      for (const ResampleTap& tap : taps) addScaledTexels(texel, mixed.data() + tap.source, 1, tap.weight);
      ++texel;
    }
  }
  return result;
}

Panorama doubled(const Panorama& source) {
  return resampled(source.width, source.height(), 2 * source.width, [&](int y) { return source.row(y); });
}

// Rows count by their area on the sphere, so that the total light stays the same.
Panorama halved(const Panorama& source) {
  Panorama result(source.width / 2);
  for (int y = 0; y < result.height(); ++y) {
    const float upper = std::sin(source.polarAngle(2 * y)), lower = std::sin(source.polarAngle(2 * y + 1));
    const float upperShare = upper / (2 * (upper + lower)), lowerShare = 0.5f - upperShare;
    const float *above = &source.row(2 * y)->x, *below = &source.row(2 * y + 1)->x;
    float* out = &result.row(y)->x;
    for (int x = 0; x < result.width; ++x, above += 8, below += 8, out += 4) {
      for (int i = 0; i < 4; ++i)
        out[i] = (above[i] + above[i + 4]) * upperShare + (below[i] + below[i + 4]) * lowerShare;
    }
  }
  return result;
}

// The GGX lobe of a surface that is seen head on, as the split sum assumes.
class MirrorLobe {
 public:
  explicit MirrorLobe(float roughness) : alpha2_(std::pow(roughness, 4.0f)) {
    const float tangent2 = alpha2_ * kLobeShare / (1 - kLobeShare);
    edge_ = std::max((1 - tangent2) / (1 + tangent2), 0.0f);
  }

  // These take the cosine of the angle from its axis.
  bool reaches(float cosine) const { return cosine > edge_; }
  float weight(float cosine) const {
    const float spread = (1 + cosine) / 2 * (alpha2_ - 1) + 1;
    return cosine / (spread * spread);
  }

 private:
  float alpha2_, edge_;
};

// Every texel of a row has the same lobe, shifted. So the row is a weighted sum of whole shifted rows: an exact
// convolution, in which a small bright sun leaves no speckle.
void blurRow(const Panorama& source, const MirrorLobe& lobe, float polar, Vec4* out) {
  const int width = source.width;
  float total = 0;
  const auto add = [&](int y, int shift, float weight) {
    addScaledTexels(out, source.row(y) + shift, width - shift, weight);
    addScaledTexels(out + width - shift, source.row(y), shift, weight);
    total += weight;
  };
  for (int y = 0; y < source.height(); ++y) {
    const float area = std::sin(source.polarAngle(y));
    const float level = std::cos(polar) * std::cos(source.polarAngle(y)), swing = std::sin(polar) * area;
    for (int shift = 0; shift <= width / 2; ++shift) {
      const float cosine = level + swing * std::cos(2 * kPi * static_cast<float>(shift) / static_cast<float>(width));
      if (!lobe.reaches(cosine)) break;
      add(y, shift, lobe.weight(cosine) * area);
      if (shift > 0 && shift < width / 2) add(y, width - shift, lobe.weight(cosine) * area);
    }
  }
  for (int x = 0; x < width; ++x) out[x] /= total;
}

Panorama blurred(const Panorama& source, float roughness) {
  const MirrorLobe lobe(roughness);
  Panorama result(source.width);
  // The outer rows stand for the poles themselves, so that a level floor is lit alike from every bearing.
  for (int y = 0, last = result.height() - 1; y <= last; ++y)
    blurRow(source, lobe, y == 0 ? 0 : y == last ? kPi : source.polarAngle(y), result.row(y));
  return result;
}

}  // namespace

Panorama::Panorama(int columns)
    : width(columns), texels(static_cast<std::size_t>(columns) * static_cast<std::size_t>(columns / 2), Vec4(0)) {}

Panorama Panorama::of(const Image& picture) {
  std::array<float, 256> linear{};
  for (std::uint32_t i = 0; i < linear.size(); ++i) linear[i] = Color::srgb(i).b;
  const auto kept = [](float light) { return light > 0 ? std::min(light, kBrightestTexel) : 0.0f; };

  std::vector<Vec4> row(static_cast<std::size_t>(picture.width));
  const auto rowAt = [&](int y) {
    const std::size_t first = static_cast<std::size_t>(y) * row.size();
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (picture.radiance.empty()) {
        const Pixel pixel = picture.pixels[first + x];
        row[x] = {linear[pixel.r], linear[pixel.g], linear[pixel.b], 1};
      } else {
        const Vec3& light = picture.radiance[first + x];
        row[x] = {kept(light.r), kept(light.g), kept(light.b), 1};
      }
    }
    return row.data();
  };
  const auto width = static_cast<int>(std::bit_ceil(static_cast<unsigned>(picture.width)));
  return resampled(picture.width, picture.height, std::clamp(width, kLeastWidth, kMostWidth), rowAt);
}

std::vector<Panorama> prefiltered(Panorama sharp) {
  std::vector<Panorama> levels;
  levels.push_back(std::move(sharp));
  while (levels.back().width > Panorama::kRoughestWidth) levels.push_back(halved(levels.back()));

  // A level is blurred at the size of the next, which is a sixteenth of the work and still resolves its lobe.
  const std::size_t last = levels.size() - 1;
  for (std::size_t i = 1; i < last; ++i) {
    const float roughness = std::pow(kRoughnessStep, static_cast<float>(last - i));
    if (levels[i].width <= kWidestBlurred) levels[i] = doubled(blurred(levels[i + 1], roughness));
  }
  levels[last] = blurred(levels[last], 1);
  return levels;
}

}  // namespace tercet::detail
