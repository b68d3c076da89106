#include "gpu/d3d11/d3d11_presenter.h"

#include <thread>

namespace tercet::detail::gpu {

void D3d11Presenter::present(ID3D11Texture2D* picture) {
  if (!window_) return waitForFrame();
  if (picture) show(*picture);
}

void D3d11Presenter::release() {
  swapChain_.reset();
  frameDone_.reset();
  width_ = height_ = 0;
  driver_.context->ClearState();
  driver_.context->Flush();  // destruction is put off until this
}

// The picture's bytes are sRGB already, so they are copied as they are.
void D3d11Presenter::show(ID3D11Texture2D& picture) {
  D3D11_TEXTURE2D_DESC desc{};
  picture.GetDesc(&desc);
  Com<ID3D11Texture2D> back;
  if (!fitSwapChain(desc.Width, desc.Height) ||
      FAILED(swapChain_->GetBuffer(0, __uuidof(ID3D11Texture2D), back.putUntyped())))
    return;
  driver_.context->CopyResource(back.get(), &picture);
  swapChain_->Present(window_->waitsForDisplay() ? 1 : 0, 0);
}

// After a failure it tries again only at another size, so that there is one warning.
bool D3d11Presenter::fitSwapChain(UINT width, UINT height) {
  if (width != width_ || height != height_) {
    width_ = width;
    height_ = height;
    const HRESULT result =
        swapChain_ ? swapChain_->ResizeBuffers(0, width, height, DXGI_FORMAT_UNKNOWN, 0) : makeSwapChain(width, height);
    if (!driver_.check(result, "a swap chain")) swapChain_.reset();
  }
  return static_cast<bool>(swapChain_);
}

HRESULT D3d11Presenter::makeSwapChain(UINT width, UINT height) {
  const Com<IDXGIDevice> device = driver_.device.as<IDXGIDevice>();
  Com<IDXGIAdapter> adapter;
  Com<IDXGIFactory> factory;
  if (device) device->GetAdapter(adapter.put());
  if (adapter) adapter->GetParent(__uuidof(IDXGIFactory), factory.putUntyped());
  if (!factory) return E_NOINTERFACE;

  DXGI_SWAP_CHAIN_DESC desc{};
  desc.BufferDesc.Width = width;
  desc.BufferDesc.Height = height;
  desc.BufferDesc.Format = DXGI_FORMAT_R8G8B8A8_UNORM;
  desc.SampleDesc.Count = 1;
  desc.BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT;
  desc.BufferCount = 2;
  desc.OutputWindow = static_cast<HWND>(window_->handle());
  desc.Windowed = TRUE;
  desc.SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD;
  const HRESULT result = factory->CreateSwapChain(driver_.device.get(), &desc, swapChain_.put());
  factory->MakeWindowAssociation(desc.OutputWindow, DXGI_MWA_NO_ALT_ENTER);  // full screen is the window's business
  return result;
}

// With no window to wait for, frames would otherwise queue up without limit.
void D3d11Presenter::waitForFrame() {
  constexpr D3D11_QUERY_DESC kEvent{D3D11_QUERY_EVENT, 0};
  if (!frameDone_ && FAILED(driver_.device->CreateQuery(&kEvent, frameDone_.put()))) return;
  driver_.context->End(frameDone_.get());
  while (driver_.context->GetData(frameDone_.get(), nullptr, 0, 0) == S_FALSE && !driver_.removed())
    std::this_thread::yield();
}

}  // namespace tercet::detail::gpu
