#pragma once

#include "gpu/d3d11/d3d11_driver.h"
#include "gpu/device.h"

namespace tercet::detail::gpu {

// What a pass draws into.
struct D3d11Outputs {
  ID3D11RenderTargetView* color = nullptr;
  ID3D11RenderTargetView* rawColor = nullptr;  // the same texture, with no sRGB encoding
  ID3D11DepthStencilView* depth = nullptr;
  int width = 1, height = 1;
  bool multisampled = false;
};

// Colour and depth with any number of samples, and the finished picture that they come to.
class D3d11Picture {
 public:
  struct Kind {
    int width = 0, height = 0, samples = 1;
    bool srgb = true, stencil = false;

    bool operator==(const Kind&) const = default;
  };

  // If it was of another kind, it starts again as black.
  D3d11Outputs begin(const D3d11Driver& driver, const Kind& kind);

  // With one sample for each pixel. Null if it could not be made.
  ID3D11Texture2D* finish(const D3d11Driver& driver);

  // As it was when last finished. Opaque.
  Image read(const D3d11Driver& driver) const;

 private:
  void make(const D3d11Driver& driver);
  D3D11_TEXTURE2D_DESC describe(DXGI_FORMAT format, UINT samples, UINT bindings) const;
  DXGI_FORMAT drawnFormat() const { return kind_.srgb ? DXGI_FORMAT_R8G8B8A8_UNORM_SRGB : DXGI_FORMAT_R8G8B8A8_UNORM; }
  ID3D11Texture2D* finished() const { return resolved_ ? resolved_.get() : color_.get(); }

  Kind kind_;
  Com<ID3D11Texture2D> color_, resolved_;
  Com<ID3D11RenderTargetView> view_, rawView_;
  Com<ID3D11DepthStencilView> depthView_;
};

}  // namespace tercet::detail::gpu
