#include "gpu/d3d11/d3d11_states.h"

#include <algorithm>

namespace tercet::detail::gpu {
namespace {

// For the enums that ours follow in order, and that count from 1.
template <class Native, class Own>
Native nativeEnum(Own value) {
  return static_cast<Native>(static_cast<int>(value) + 1);
}

// The equation for alpha takes no colour factor.
D3D11_BLEND nativeFactor(BlendFactor factor, bool forAlpha) {
  if (factor == BlendFactor::Constant) return D3D11_BLEND_BLEND_FACTOR;
  if (factor == BlendFactor::InverseConstant) return D3D11_BLEND_INV_BLEND_FACTOR;
  if (forAlpha && factor == BlendFactor::SourceColor) return D3D11_BLEND_SRC_ALPHA;
  if (forAlpha && factor == BlendFactor::InverseSourceColor) return D3D11_BLEND_INV_SRC_ALPHA;
  if (forAlpha && factor == BlendFactor::TargetColor) return D3D11_BLEND_DEST_ALPHA;
  if (forAlpha && factor == BlendFactor::InverseTargetColor) return D3D11_BLEND_INV_DEST_ALPHA;
  return nativeEnum<D3D11_BLEND>(factor);
}

D3D11_BLEND_DESC describeBlend(const BlendState& blend) {
  D3D11_BLEND_DESC desc{};
  desc.AlphaToCoverageEnable = blend.alphaToCoverage;
  desc.RenderTarget[0] = {blend.enabled,
                          nativeFactor(blend.color.source, false),
                          nativeFactor(blend.color.target, false),
                          nativeEnum<D3D11_BLEND_OP>(blend.color.operation),
                          nativeFactor(blend.alpha.source, true),
                          nativeFactor(blend.alpha.target, true),
                          nativeEnum<D3D11_BLEND_OP>(blend.alpha.operation),
                          static_cast<UINT8>(blend.writeMask & D3D11_COLOR_WRITE_ENABLE_ALL)};
  return desc;
}

D3D11_DEPTH_STENCIL_DESC describeDepthStencil(const DepthState& depth, const StencilState& stencil) {
  const auto describeFace = [](const StencilFace& face) {
    return D3D11_DEPTH_STENCILOP_DESC{
        nativeEnum<D3D11_STENCIL_OP>(face.fail), nativeEnum<D3D11_STENCIL_OP>(face.depthFail),
        nativeEnum<D3D11_STENCIL_OP>(face.pass), nativeEnum<D3D11_COMPARISON_FUNC>(face.test)};
  };
  return {TRUE,
          depth.write ? D3D11_DEPTH_WRITE_MASK_ALL : D3D11_DEPTH_WRITE_MASK_ZERO,
          nativeEnum<D3D11_COMPARISON_FUNC>(depth.test),
          stencil.enabled,
          stencil.readMask,
          stencil.writeMask,
          describeFace(stencil.front),
          describeFace(stencil.back)};
}

D3D11_SAMPLER_DESC describeSampler(const SamplerState& state) {
  constexpr D3D11_TEXTURE_ADDRESS_MODE kModes[] = {D3D11_TEXTURE_ADDRESS_WRAP, D3D11_TEXTURE_ADDRESS_CLAMP,
                                                   D3D11_TEXTURE_ADDRESS_MIRROR, D3D11_TEXTURE_ADDRESS_BORDER,
                                                   D3D11_TEXTURE_ADDRESS_MIRROR_ONCE};
  const auto mode = [&](Address address) { return kModes[static_cast<std::size_t>(address)]; };

  // Each of these filters is one bit of the others.
  int filter = D3D11_FILTER_MIN_MAG_MIP_POINT;
  if (state.minify == Filter::Linear) filter |= D3D11_FILTER_MIN_LINEAR_MAG_MIP_POINT;
  if (state.magnify == Filter::Linear) filter |= D3D11_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT;
  if (state.mip == MipFilter::Linear) filter |= D3D11_FILTER_MIN_MAG_POINT_MIP_LINEAR;
  if (filter == D3D11_FILTER_MIN_MAG_MIP_LINEAR && state.anisotropy > 1) filter = D3D11_FILTER_ANISOTROPIC;
  if (state.compares) filter |= D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT;

  // Short of a half, the nearest level is the first; above 0, it can still be minified.
  constexpr float kFirstLevelAlone = 0.25f;
  const bool mipmaps = state.mip != MipFilter::None;
  return {static_cast<D3D11_FILTER>(filter),
          mode(state.addressU),
          mode(state.addressV),
          mode(state.addressW),
          std::clamp(state.levelBias, -16.0f, 15.99f),
          state.anisotropy,
          nativeEnum<D3D11_COMPARISON_FUNC>(state.comparison),
          {state.border[0], state.border[1], state.border[2], state.border[3]},
          mipmaps ? state.minLevel : 0,
          mipmaps ? std::max(state.maxLevel, state.minLevel) : kFirstLevelAlone};
}

}  // namespace

void D3d11States::bind(const Pipeline& pipeline, const PassDesc& pass, bool multisampled) {
  const std::uint32_t number = StateTable::numberOf(pipeline);
  const OutputStates& outputs = outputStates(number);
  ID3D11DeviceContext& context = *driver_.context.get();
  context.OMSetBlendState(outputs.blend.get(), table_[number].blend.constant.data(), ~0u);
  context.OMSetDepthStencilState(outputs.depthStencil.get(), table_[number].stencil.reference);
  context.RSSetState(rasterizer({number, pipeline.mirrored, pass.clampDepth, multisampled, pass.slopeBias}));
}

ID3D11SamplerState* D3d11States::sampler(SamplerState state, int anisotropy) {
  state.anisotropy =
      static_cast<std::uint8_t>(std::clamp<int>(state.anisotropy ? state.anisotropy : anisotropy, 1, 16));
  const auto found = std::ranges::find(samplers_, state, &Sampler::state);
  if (found != samplers_.end()) return found->native.get();
  Sampler& made = samplers_.emplace_back(Sampler{state, {}});
  const D3D11_SAMPLER_DESC desc = describeSampler(state);
  driver_.check(driver_.device->CreateSamplerState(&desc, made.native.put()), "a sampler");
  return made.native.get();
}

void D3d11States::forget() {
  outputs_.clear();
  rasterizers_.clear();
  samplers_.clear();
}

const D3d11States::OutputStates& D3d11States::outputStates(std::uint32_t number) {
  const auto [made, isNew] = outputs_.try_emplace(number);
  if (isNew) {
    const D3D11_BLEND_DESC blend = describeBlend(table_[number].blend);
    const D3D11_DEPTH_STENCIL_DESC depth = describeDepthStencil(table_[number].depth, table_[number].stencil);
    driver_.check(driver_.device->CreateBlendState(&blend, made->second.blend.put()), "a blend state");
    driver_.check(driver_.device->CreateDepthStencilState(&depth, made->second.depthStencil.put()), "a depth state");
  }
  return made->second;
}

ID3D11RasterizerState* D3d11States::rasterizer(const RasterizerKey& key) {
  const auto [made, isNew] = rasterizers_.try_emplace(key);
  if (isNew) {
    const auto [number, mirrored, clampDepth, multisampled, passSlopeBias] = key;
    const PipelineState& state = table_[number];
    D3D11_RASTERIZER_DESC desc{};
    desc.FillMode = state.wireframe ? D3D11_FILL_WIREFRAME : D3D11_FILL_SOLID;
    desc.CullMode = state.cull == Cull::None   ? D3D11_CULL_NONE
                    : state.cull == Cull::Back ? D3D11_CULL_BACK
                                               : D3D11_CULL_FRONT;
    desc.FrontCounterClockwise = !mirrored;
    desc.DepthBias = state.depth.bias;
    desc.SlopeScaledDepthBias = state.depth.slopeBias - passSlopeBias;
    desc.DepthClipEnable = !clampDepth;
    desc.ScissorEnable = TRUE;
    desc.MultisampleEnable = multisampled;
    driver_.check(driver_.device->CreateRasterizerState(&desc, made->second.put()), "a rasterizer state");
  }
  return made->second.get();
}

}  // namespace tercet::detail::gpu
