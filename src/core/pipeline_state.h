// The fixed-function state of a draw and of a sampler, as in Direct3D 11. effects/ fills these in and gpu/ obeys them.
// Every value is literal: depth is reversed on the device, so the nearer of two depths is the Greater.
#pragma once

#include <tercet/core/render_state.h>

#include <array>
#include <cstdint>

namespace tercet::detail {

// The new value stands on the left.
enum class Comparison : std::uint8_t { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };

// In the equation for alpha, a colour factor means its alpha.
enum class BlendFactor : std::uint8_t {
  Zero,
  One,
  SourceColor,
  InverseSourceColor,
  SourceAlpha,
  InverseSourceAlpha,
  TargetAlpha,
  InverseTargetAlpha,
  TargetColor,
  InverseTargetColor,
  SourceAlphaSaturated,
  Constant,
  InverseConstant,
};

enum class BlendOperation : std::uint8_t { Add, Subtract, ReverseSubtract, Min, Max };

struct BlendEquation {
  BlendFactor source = BlendFactor::One, target = BlendFactor::Zero;
  BlendOperation operation = BlendOperation::Add;

  bool operator==(const BlendEquation&) const = default;
};

// It applies to every target of a pass.
struct BlendState {
  bool enabled = false;
  BlendEquation color{}, alpha{};
  std::array<float, 4> constant{1, 1, 1, 1};
  std::uint8_t writeMask = 15;  // red 1, green 2, blue 4, alpha 8
  bool alphaToCoverage = false;

  // Whether an sRGB target takes linear light, and blends in it. If not, its bytes are written and blended as they are.
  bool encodeSrgb = true;

  bool operator==(const BlendState&) const = default;
};

struct DepthState {
  Comparison test = Comparison::GreaterEqual;  // Always turns the test off
  bool write = true;
  int bias = 0;         // added to depth, in its smallest steps
  float slopeBias = 0;  // added to depth, in pixels' worth of its slope

  bool operator==(const DepthState&) const = default;
};

enum class StencilOperation : std::uint8_t {
  Keep,
  Zero,
  Replace,
  IncrementClamped,
  DecrementClamped,
  Invert,
  Increment,
  Decrement,
};

struct StencilFace {
  Comparison test = Comparison::Always;  // of the reference with what is stored
  StencilOperation fail = StencilOperation::Keep, depthFail = StencilOperation::Keep, pass = StencilOperation::Keep;

  bool operator==(const StencilFace&) const = default;
};

struct StencilState {
  bool enabled = false;
  std::uint8_t reference = 0, readMask = 255, writeMask = 255;
  StencilFace front{}, back{};

  bool operator==(const StencilState&) const = default;
};

// Which faces are dropped. A front face runs counter-clockwise on the screen, unless its pipeline is mirrored.
enum class Cull : std::uint8_t { None, Back, Front };

struct PipelineState {
  BlendState blend{};
  DepthState depth{};
  StencilState stencil{};
  Cull cull = Cull::Back;
  bool wireframe = false;

  bool operator==(const PipelineState&) const = default;
};

// What the flags stand for.
constexpr PipelineState pipelineStateOf(RenderState flags) {
  PipelineState state;
  state.depth.test = has(flags, RenderState::DepthTest) ? Comparison::GreaterEqual : Comparison::Always;
  state.depth.write = has(flags, RenderState::DepthWrite);
  state.cull = has(flags, RenderState::TwoSided) ? Cull::None : Cull::Back;
  if (has(flags, RenderState::AlphaBlend | RenderState::AdditiveBlend)) {
    state.blend.enabled = true;
    state.blend.color = state.blend.alpha = {BlendFactor::SourceAlpha, has(flags, RenderState::AdditiveBlend)
                                                                           ? BlendFactor::One
                                                                           : BlendFactor::InverseSourceAlpha};
  }
  return state;
}

enum class Filter : std::uint8_t { Point, Linear };
enum class MipFilter : std::uint8_t { None, Point, Linear };  // None reads the first level alone
enum class Address : std::uint8_t { Repeat, Clamp, Mirror, Border, MirrorOnce };

struct SamplerState {
  Filter minify = Filter::Linear, magnify = Filter::Linear;
  MipFilter mip = MipFilter::Linear;
  Address addressU = Address::Repeat, addressV = Address::Repeat, addressW = Address::Repeat;
  std::uint8_t anisotropy = 1;  // 1 to 16, or 0 for the frame's setting; it needs all three filters Linear
  bool compares = false;        // for a Depth texture read with SampleCmp
  Comparison comparison = Comparison::GreaterEqual;
  float levelBias = 0, minLevel = 0, maxLevel = 1000;
  std::array<float, 4> border{};

  bool operator==(const SamplerState&) const = default;
};

constexpr SamplerState samplerStateOf(const Sampling& sampling) {
  const auto address = [](Wrap wrap) {
    return wrap == Wrap::Clamp ? Address::Clamp : wrap == Wrap::Mirror ? Address::Mirror : Address::Repeat;
  };
  const Filter filter = sampling.smooth ? Filter::Linear : Filter::Point;
  return {.minify = filter,
          .magnify = filter,
          .mip = sampling.mipmaps ? MipFilter::Linear : MipFilter::None,
          .addressU = address(sampling.wrapU),
          .addressV = address(sampling.wrapV),
          .anisotropy = 0};
}

// What a shader declares a texture to be.
enum class TextureKind : std::uint8_t { Flat, Row, Array, Cube, Volume };  // 2D, 1D, 2D array, cube, 3D

}  // namespace tercet::detail
