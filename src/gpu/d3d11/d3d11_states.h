#pragma once

#include <map>
#include <tuple>

#include "gpu/d3d11/d3d11_driver.h"
#include "gpu/state_table.h"

namespace tercet::detail::gpu {

// Direct3D's state objects, each made when it is first used.
class D3d11States {
 public:
  D3d11States(const D3d11Driver& driver, const StateTable& table) : driver_(driver), table_(table) {}

  void bind(const Pipeline& pipeline, const PassDesc& pass, bool multisampled);

  // `anisotropy` is the frame's.
  ID3D11SamplerState* sampler(SamplerState state, int anisotropy);

  // For a new driver.
  void forget();

 private:
  struct OutputStates {
    Com<ID3D11BlendState> blend;
    Com<ID3D11DepthStencilState> depthStencil;
  };
  struct Sampler {
    SamplerState state;
    Com<ID3D11SamplerState> native;
  };

  // The state's number, whether it is mirrored, clamps depth and has several samples, and the pass's slope bias.
  using RasterizerKey = std::tuple<std::uint32_t, bool, bool, bool, float>;

  const OutputStates& outputStates(std::uint32_t number);
  ID3D11RasterizerState* rasterizer(const RasterizerKey& key);

  const D3d11Driver& driver_;
  const StateTable& table_;
  std::map<std::uint32_t, OutputStates> outputs_;
  std::map<RasterizerKey, Com<ID3D11RasterizerState>> rasterizers_;
  std::vector<Sampler> samplers_;
};

}  // namespace tercet::detail::gpu
