#pragma once

#include "gpu/d3d11/d3d11_device.h"
#include "gpu/d3d11/d3d11_driver.h"

namespace tercet::detail::gpu {

// Ends frames: through a swap chain that follows the picture's size, or with no window by waiting for them.
class D3d11Presenter {
 public:
  D3d11Presenter(const D3d11Driver& driver, const D3d11Window* window) : driver_(driver), window_(window) {}

  void present(ID3D11Texture2D* picture);

  // Before the driver goes, since a window can have only one swap chain.
  void release();

 private:
  void show(ID3D11Texture2D& picture);
  bool fitSwapChain(UINT width, UINT height);
  HRESULT makeSwapChain(UINT width, UINT height);
  void waitForFrame();

  const D3d11Driver& driver_;
  const D3d11Window* window_;
  Com<IDXGISwapChain> swapChain_;
  UINT width_ = 0, height_ = 0;
  Com<ID3D11Query> frameDone_;
};

}  // namespace tercet::detail::gpu
