#pragma once

#include "gpu/d3d11/d3d11_picture.h"
#include "gpu/d3d11/d3d11_programs.h"

namespace tercet::detail::gpu {

// Direct3D 11.0 clears only a whole target, so a part of one is cleared by drawing over it.
class D3d11Clearer {
 public:
  explicit D3d11Clearer(const D3d11Driver& driver) : driver_(driver) {}

  // Depth and stencil are cleared to 0. For an area short of the whole, the outputs must be bound with that viewport,
  // and the pipeline must be bound again afterwards.
  void clear(const D3d11Outputs& outputs, const Area& area, const std::optional<Color>& color, bool depth);

  // For a new driver.
  void forget() { parts_.reset(); }

 private:
  struct Parts {
    Com<ID3D11VertexShader> vertex{};
    Com<ID3D11PixelShader> pixel{};
    Com<ID3D11Buffer> color{};
    Com<ID3D11DepthStencilState> clearDepth{}, keepDepth{};
  };

  Parts makeParts() const;
  void drawOver(const float* color, bool depth);

  const D3d11Driver& driver_;
  std::optional<Parts> parts_;
};

}  // namespace tercet::detail::gpu
