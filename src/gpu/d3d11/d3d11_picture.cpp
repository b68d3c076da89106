#include "gpu/d3d11/d3d11_picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace tercet::detail::gpu {
namespace {

// The most that the driver offers, up to those wanted.
UINT samplesOnOffer(ID3D11Device& device, DXGI_FORMAT color, DXGI_FORMAT depth, int wanted) {
  const auto offers = [&](DXGI_FORMAT format, UINT samples) {
    UINT qualities = 0;
    return SUCCEEDED(device.CheckMultisampleQualityLevels(format, samples, &qualities)) && qualities > 0;
  };
  auto samples = static_cast<UINT>(std::clamp(wanted, 1, D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT));
  while (samples > 1 && !(offers(color, samples) && offers(depth, samples))) --samples;
  return samples;
}

}  // namespace

D3d11Outputs D3d11Picture::begin(const D3d11Driver& driver, const Kind& kind) {
  if (kind != kind_) {
    *this = {};
    kind_ = kind;
    make(driver);
  }
  return {view_.get(), rawView_.get(), depthView_.get(), kind.width, kind.height, static_cast<bool>(resolved_)};
}

ID3D11Texture2D* D3d11Picture::finish(const D3d11Driver& driver) {
  if (resolved_) driver.context->ResolveSubresource(resolved_.get(), 0, color_.get(), 0, drawnFormat());
  return finished();
}

Image D3d11Picture::read(const D3d11Driver& driver) const {
  const auto width = static_cast<std::size_t>(kind_.width), height = static_cast<std::size_t>(kind_.height);
  Image image{kind_.width, kind_.height};
  image.pixels.resize(width * height);

  D3D11_TEXTURE2D_DESC desc = describe(DXGI_FORMAT_R8G8B8A8_TYPELESS, 1, 0);
  desc.Usage = D3D11_USAGE_STAGING;
  desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
  Com<ID3D11Texture2D> staging;
  if (finished() && driver.check(driver.device->CreateTexture2D(&desc, nullptr, staging.put()), "room for a picture")) {
    driver.context->CopyResource(staging.get(), finished());
    D3D11_MAPPED_SUBRESOURCE mapped{};
    if (driver.check(driver.context->Map(staging.get(), 0, D3D11_MAP_READ, 0, &mapped), "a picture readable")) {
      for (std::size_t row = 0; row < height; ++row) {
        std::memcpy(&image.pixels[row * width], static_cast<const std::byte*>(mapped.pData) + row * mapped.RowPitch,
                    width * sizeof(Pixel));
      }
      driver.context->Unmap(staging.get(), 0);
    }
  }
  for (Pixel& pixel : image.pixels) pixel.a = 255;
  return image;
}

void D3d11Picture::make(const D3d11Driver& driver) {
  ID3D11Device& device = *driver.device.get();
  const DXGI_FORMAT depthFormat = kind_.stencil ? DXGI_FORMAT_D32_FLOAT_S8X24_UINT : DXGI_FORMAT_D32_FLOAT;
  const UINT samples = samplesOnOffer(device, drawnFormat(), depthFormat, kind_.samples);
  const auto makeTexture = [&](DXGI_FORMAT format, UINT count, UINT bindings, Com<ID3D11Texture2D>& texture) {
    const D3D11_TEXTURE2D_DESC desc = describe(format, count, bindings);
    return driver.check(device.CreateTexture2D(&desc, nullptr, texture.put()),
                        fmt::format("a picture of {} x {}", kind_.width, kind_.height));
  };
  Com<ID3D11Texture2D> depth;
  if (!makeTexture(DXGI_FORMAT_R8G8B8A8_TYPELESS, samples, D3D11_BIND_RENDER_TARGET, color_) ||
      !makeTexture(depthFormat, samples, D3D11_BIND_DEPTH_STENCIL, depth) ||
      (samples > 1 && !makeTexture(DXGI_FORMAT_R8G8B8A8_TYPELESS, 1, D3D11_BIND_RENDER_TARGET, resolved_))) {
    return color_.reset();
  }

  D3D11_RENDER_TARGET_VIEW_DESC view{};
  view.ViewDimension = samples > 1 ? D3D11_RTV_DIMENSION_TEXTURE2DMS : D3D11_RTV_DIMENSION_TEXTURE2D;
  view.Format = drawnFormat();
  device.CreateRenderTargetView(color_.get(), &view, view_.put());
  view.Format = DXGI_FORMAT_R8G8B8A8_UNORM;
  device.CreateRenderTargetView(color_.get(), &view, rawView_.put());
  device.CreateDepthStencilView(depth.get(), nullptr, depthView_.put());
  constexpr float kBlack[] = {0, 0, 0, 1};
  if (view_) driver.context->ClearRenderTargetView(view_.get(), kBlack);
}

D3D11_TEXTURE2D_DESC D3d11Picture::describe(DXGI_FORMAT format, UINT samples, UINT bindings) const {
  D3D11_TEXTURE2D_DESC desc{};
  desc.Width = static_cast<UINT>(kind_.width);
  desc.Height = static_cast<UINT>(kind_.height);
  desc.MipLevels = desc.ArraySize = 1;
  desc.Format = format;
  desc.SampleDesc.Count = samples;
  desc.BindFlags = bindings;
  return desc;
}

}  // namespace tercet::detail::gpu
