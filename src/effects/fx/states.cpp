#include "effects/fx/states.h"

#include <algorithm>
#include <cmath>

namespace tercet::detail::fx {
namespace {

// Settings hold Direct3D's own numbers, in whose order the device's enumerations are, from 1.
class SettingReader {
 public:
  explicit SettingReader(const Settings& settings) : settings_(settings) {}

  bool has(std::string_view name) const { return settings_.contains(name); }

  float number(std::string_view name, double otherwise) const {
    const double given = has(name) ? settings_.at(name)[0] : otherwise;
    return static_cast<float>(std::isnan(given) ? 0 : std::clamp(given, -1e9, 1e9));
  }
  int whole(std::string_view name, int otherwise) const {
    return has(name) ? static_cast<int>(roundedTo(Base::Int, settings_.at(name)[0])) : otherwise;
  }
  bool flag(std::string_view name, bool otherwise = false) const { return number(name, otherwise) != 0; }
  std::uint8_t byte(std::string_view name, int otherwise) const {
    return static_cast<std::uint8_t>(whole(name, otherwise));
  }

  template <class Enumeration>
  Enumeration choice(std::string_view name, Enumeration otherwise, Enumeration last) const {
    const int given = whole(name, 0);
    return given >= 1 && given <= static_cast<int>(last) + 1 ? static_cast<Enumeration>(given - 1) : otherwise;
  }
  Comparison comparison(std::string_view name, Comparison otherwise) const {
    return choice(name, otherwise, Comparison::Always);
  }

  // Four numbers, or one that is 0xAARRGGBB.
  std::array<float, 4> color(std::string_view name, float otherwise) const {
    std::array<float, 4> channels{otherwise, otherwise, otherwise, otherwise};
    if (!has(name)) return channels;
    const Numbers& given = settings_.at(name);
    const auto packed = static_cast<std::uint32_t>(whole(name, 0));
    constexpr int kShifts[] = {16, 8, 0, 24};
    for (std::size_t i = 0; i < 4; ++i) {
      const double channel = given.size() == 1 ? (packed >> kShifts[i] & 255) / 255.0 : i < given.size() ? given[i] : 1;
      channels[i] = std::isfinite(channel) ? static_cast<float>(roundedTo(Base::Float, channel)) : 0;
    }
    return channels;
  }

 private:
  const Settings& settings_;
};

constexpr int kBothSourceAlpha = 12, kBothInverseSourceAlpha = 13, kConstantFactor = 14, kInverseConstantFactor = 15;

BlendEquation equationOf(const SettingReader& read, const char* source, const char* target, const char* operation) {
  using enum BlendFactor;
  const auto factor = [&](const char* name, BlendFactor otherwise) {
    const int given = read.whole(name, 0);
    if (given == kConstantFactor || given == kInverseConstantFactor)
      return given == kConstantFactor ? Constant : InverseConstant;
    return read.choice(name, otherwise, SourceAlphaSaturated);
  };
  const BlendOperation how = read.choice(operation, BlendOperation::Add, BlendOperation::Max);
  if (read.whole(source, 0) == kBothSourceAlpha) return {SourceAlpha, InverseSourceAlpha, how};
  if (read.whole(source, 0) == kBothInverseSourceAlpha) return {InverseSourceAlpha, SourceAlpha, how};
  return {factor(source, One), factor(target, Zero), how};
}

BlendState blendOf(const SettingReader& read) {
  const BlendEquation color = equationOf(read, "srcblend", "destblend", "blendop");
  return {.enabled = read.flag("alphablendenable"),
          .color = color,
          .alpha = read.flag("separatealphablendenable")
                       ? equationOf(read, "srcblendalpha", "destblendalpha", "blendopalpha")
                       : color,
          .constant = read.color("blendfactor", 1),
          .writeMask = static_cast<std::uint8_t>(read.whole("colorwriteenable", 15) & 15),
          .alphaToCoverage = read.flag("alphatocoverageenable")};
}

DepthState depthOf(const SettingReader& read) {
  // Direct3D 9 gives the bias as a depth, and Direct3D 10 in steps of a 24-bit one.
  const float bias = read.number("depthbias", 0);
  const bool enabled = read.flag("zenable", true);
  return {.test = enabled ? read.comparison("zfunc", Comparison::LessEqual) : Comparison::Always,
          .write = enabled && read.flag("zwriteenable", true),
          .bias = static_cast<int>(std::abs(bias) < 1 ? bias * 0x1p24f : bias),
          .slopeBias = read.number("slopescaledepthbias", 0)};
}

StencilState stencilOf(const SettingReader& read) {
  const auto face = [&](const std::string& prefix) {
    const auto operation = [&](const char* name) {
      return read.choice(prefix + name, StencilOperation::Keep, StencilOperation::Decrement);
    };
    return StencilFace{read.comparison(prefix + "stencilfunc", Comparison::Always), operation("stencilfail"),
                       operation("stencilzfail"), operation("stencilpass")};
  };
  return {read.flag("stencilenable"),
          read.byte("stencilref", 0),
          read.byte("stencilmask", 255),
          read.byte("stencilwritemask", 255),
          face(""),
          face(read.flag("twosidedstencilmode") ? "ccw_" : "")};
}

void readFilters(const SettingReader& read, SamplerState& states) {
  constexpr int kNone = 0, kPoint = 1, kLinear = 2, kAnisotropic = 3;
  const auto filter = [](bool linear) { return linear ? Filter::Linear : Filter::Point; };
  bool anisotropic = false;
  if (read.has("filter")) {
    const int bits = read.whole("filter", 0);
    states.minify = filter(bits & 16);
    states.magnify = filter(bits & 4);
    states.mip = bits & 1 ? MipFilter::Linear : MipFilter::Point;
    anisotropic = bits & 64;
  } else if (read.has("minfilter") || read.has("magfilter") || read.has("mipfilter")) {
    const int mip = read.whole("mipfilter", kNone);
    states.minify = filter(read.whole("minfilter", kLinear) > kPoint);
    states.magnify = filter(read.whole("magfilter", kLinear) > kPoint);
    states.mip = mip == kNone ? MipFilter::None : mip == kPoint ? MipFilter::Point : MipFilter::Linear;
    anisotropic = read.whole("minfilter", kLinear) == kAnisotropic;
  }
  if (anisotropic)
    states.anisotropy =
        static_cast<std::uint8_t>(read.has("maxanisotropy") ? std::clamp(read.whole("maxanisotropy", 1), 1, 16) : 0);
}

}  // namespace

void applyBlock(Settings& settings, StateGroup group, const Settings& block) {
  std::erase_if(settings, [&](const auto& setting) { return findState(setting.first)->group == group; });
  settings.insert(block.begin(), block.end());

  // Direct3D 10's defaults, where they differ or where it matters that they were set.
  if (group == StateGroup::Blend) settings.insert({{"alphablendenable", {0}}, {"separatealphablendenable", {1}}});
  if (group == StateGroup::Rasterizer) settings.insert({"cullmode", {3}});
  if (group == StateGroup::DepthStencil)
    settings.insert({{"zenable", {1}}, {"zwriteenable", {1}}, {"zfunc", {2}}, {"twosidedstencilmode", {1}}});
}

PassStates passStatesOf(const Settings& settings) {
  constexpr int kCullNone = 1, kCullFront = 2, kCullBack = 3, kSolid = 3;
  const SettingReader read(settings);
  PassStates states;
  states.frontCounterClockwise = read.flag("frontcounterclockwise");
  const int cull = read.whole("cullmode", kCullBack);
  states.draw = {blendOf(read), depthOf(read), stencilOf(read),
                 cull == kCullNone                                      ? Cull::None
                 : (cull == kCullFront) != states.frontCounterClockwise ? Cull::Front
                                                                        : Cull::Back,
                 read.whole("fillmode", kSolid) != kSolid};
  if (states.frontCounterClockwise) std::swap(states.draw.stencil.front, states.draw.stencil.back);

  states.setsBlend = read.has("alphablendenable");
  states.setsDepthTest = read.has("zenable") || read.has("zfunc");
  states.setsDepthWrite = read.has("zwriteenable") || !read.flag("zenable", true);
  states.setsCull = read.has("cullmode");
  if (read.flag("alphatestenable")) states.alphaTest = read.comparison("alphafunc", Comparison::Always);
  states.alphaReference = static_cast<float>(read.byte("alpharef", 0)) / 255;
  states.srgbWrite = read.flag("srgbwriteenable");
  return states;
}

Sampler samplerOf(const Settings& settings, bool legacy, bool compares) {
  const SettingReader read(settings);
  const auto address = [&](const char* name) {
    constexpr Address kInOrder[] = {Address::Repeat, Address::Mirror, Address::Clamp, Address::Border,
                                    Address::MirrorOnce};
    return kInOrder[std::clamp(read.whole(name, legacy ? 1 : 3), 1, 5) - 1];
  };
  Sampler sampler;
  sampler.states = {.addressU = address("addressu"),
                    .addressV = address("addressv"),
                    .addressW = address("addressw"),
                    .compares = compares,
                    .comparison = read.comparison("comparisonfunc", Comparison::LessEqual),
                    .levelBias = read.number("mipmaplodbias", 0),
                    .minLevel = read.number("maxmiplevel", 0),
                    .maxLevel = std::min(read.number("maxlod", 1000), 1000.0f),
                    .border = read.color("bordercolor", 0)};
  readFilters(read, sampler.states);
  sampler.srgb = read.flag("srgbtexture");
  sampler.stated = std::ranges::any_of(settings, [](const auto& setting) {
    return setting.first.ends_with("filter") || setting.first.starts_with("address");
  });
  return sampler;
}

}  // namespace tercet::detail::fx
