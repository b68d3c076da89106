#include "gpu/d3d11/d3d11_textures.h"

#include <fmt/core.h>

#include <glm/gtc/packing.hpp>

namespace tercet::detail::gpu {
namespace {

struct NativeFormat {
  DXGI_FORMAT read, stored, raw;  // `stored` is for a target, which has views of more than one format
  std::size_t texelBytes;
};

const NativeFormat& nativeFormat(TextureFormat format) {
  constexpr DXGI_FORMAT kHalves = DXGI_FORMAT_R16G16B16A16_FLOAT, kFloats = DXGI_FORMAT_R32G32B32A32_FLOAT,
                        kBytes = DXGI_FORMAT_R8G8B8A8_UNORM;
  static constexpr NativeFormat kFormats[] = {
      {kHalves, kHalves, kHalves, 8},
      {DXGI_FORMAT_R32_FLOAT, DXGI_FORMAT_R32_TYPELESS, DXGI_FORMAT_D32_FLOAT, 4},
      {kBytes, kBytes, kBytes, 4},
      {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, DXGI_FORMAT_R8G8B8A8_TYPELESS, kBytes, 4},
      {kFloats, kFloats, kFloats, 16}};
  return kFormats[static_cast<std::size_t>(format)];
}

bool drawnStraight(const TextureDesc& desc) { return desc.target || desc.format == TextureFormat::Depth; }

HRESULT makeResource(ID3D11Device& device, const TextureDesc& desc, Com<ID3D11Resource>& made) {
  const bool depth = desc.format == TextureFormat::Depth, mipmaps = !depth && desc.levels > 1;
  const auto width = static_cast<UINT>(desc.width), height = static_cast<UINT>(desc.height);
  const auto levels = static_cast<UINT>(desc.levels), layers = static_cast<UINT>(desc.layers);
  const DXGI_FORMAT format = drawnStraight(desc) ? nativeFormat(desc.format).stored : nativeFormat(desc.format).read;
  UINT bindings = D3D11_BIND_SHADER_RESOURCE, flags = 0;
  if (depth) bindings |= D3D11_BIND_DEPTH_STENCIL;
  if (!depth && (mipmaps || desc.target)) bindings |= D3D11_BIND_RENDER_TARGET;
  if (mipmaps) flags |= D3D11_RESOURCE_MISC_GENERATE_MIPS;
  if (desc.kind == TextureKind::Cube) flags |= D3D11_RESOURCE_MISC_TEXTURECUBE;

  const auto keep = [&made](HRESULT result, const auto& texture) {
    made = texture.template as<ID3D11Resource>();
    return result;
  };
  if (desc.kind == TextureKind::Row) {
    const D3D11_TEXTURE1D_DESC row{width, levels, 1, format, D3D11_USAGE_DEFAULT, bindings, 0, flags};
    Com<ID3D11Texture1D> texture;
    return keep(device.CreateTexture1D(&row, nullptr, texture.put()), texture);
  }
  if (desc.kind == TextureKind::Volume) {
    const D3D11_TEXTURE3D_DESC volume{width, height, layers, levels, format, D3D11_USAGE_DEFAULT, bindings, 0, flags};
    Com<ID3D11Texture3D> texture;
    return keep(device.CreateTexture3D(&volume, nullptr, texture.put()), texture);
  }
  const D3D11_TEXTURE2D_DESC flat{width,    height, levels, layers, format, {1, 0}, D3D11_USAGE_DEFAULT,
                                  bindings, 0,      flags};
  Com<ID3D11Texture2D> texture;
  return keep(device.CreateTexture2D(&flat, nullptr, texture.put()), texture);
}

D3D11_SHADER_RESOURCE_VIEW_DESC viewOfWhole(const TextureDesc& desc) {
  constexpr D3D11_SRV_DIMENSION kDimensions[] = {D3D11_SRV_DIMENSION_TEXTURE2D, D3D11_SRV_DIMENSION_TEXTURE1D,
                                                 D3D11_SRV_DIMENSION_TEXTURE2DARRAY, D3D11_SRV_DIMENSION_TEXTURECUBE,
                                                 D3D11_SRV_DIMENSION_TEXTURE3D};
  D3D11_SHADER_RESOURCE_VIEW_DESC view{};
  view.Format = nativeFormat(desc.format).read;
  view.ViewDimension = kDimensions[static_cast<std::size_t>(desc.kind)];
  view.Texture2DArray = {0, static_cast<UINT>(desc.levels), 0, static_cast<UINT>(desc.layers)};  // the rest begin alike
  return view;
}

}  // namespace

TextureId D3d11Textures::create(const TextureDesc& desc) {
  Texture texture{.desc = desc};
  texture.kept.resize(static_cast<std::size_t>(desc.levels));
  make(texture);
  return textures_.add(std::move(texture));
}

void D3d11Textures::write(TextureId id, int level, std::span<const Vec4> texels) {
  Texture* texture = textures_.find(id);
  if (!texture) return;
  if (texture->desc.format != TextureFormat::HalfColor) return keepAndSend(*texture, level, std::as_bytes(texels));
  halves_.resize(texels.size());
  for (std::size_t i = 0; i < texels.size(); ++i) halves_[i] = glm::packHalf4x16(texels[i]);
  keepAndSend(*texture, level, std::as_bytes(std::span(halves_)));
}

void D3d11Textures::write(TextureId id, int level, std::span<const Pixel> texels) {
  if (Texture* texture = textures_.find(id)) keepAndSend(*texture, level, std::as_bytes(texels));
}

void D3d11Textures::makeMipmaps(TextureId id) {
  Texture* texture = textures_.find(id);
  if (!texture || texture->desc.levels < 2) return;
  texture->mipmapsMade = true;
  for (std::size_t level = 1; level < texture->kept.size(); ++level) texture->kept[level].clear();
  generateMipmaps(*texture);
}

ID3D11Resource* D3d11Textures::native(TextureId id) {
  const Texture* texture = textures_.find(id);
  return texture ? texture->native.get() : nullptr;
}

ID3D11ShaderResourceView* D3d11Textures::view(TextureId id) {
  const Texture* texture = textures_.find(id);
  return texture ? texture->view.get() : nullptr;
}

bool D3d11Textures::isTarget(TextureId id) {
  const Texture* texture = textures_.find(id);
  return texture && drawnStraight(texture->desc);
}

D3d11Outputs D3d11Textures::beginDrawing(const PassDesc& pass, const D3d11Picture::Kind& picture) {
  Texture* target = textures_.find(pass.target);
  if (!target) return {};
  const TextureDesc& desc = target->desc;
  if (!drawnStraight(desc))
    return target->picture.begin(driver_, {desc.width, desc.height, picture.samples, true, picture.stencil});

  return {target->colorView.get(), target->rawColorView.get(), target->depthView.get(), desc.width, desc.height};
}

void D3d11Textures::endDrawing(const PassDesc& pass) {
  Texture* target = textures_.find(pass.target);
  if (!target || drawnStraight(target->desc)) return;
  copy(target->picture.finish(driver_), pass.area, pass.target, pass.area.x, pass.area.y);
  makeMipmaps(pass.target);
}

void D3d11Textures::copy(ID3D11Resource* from, const Area& area, TextureId to, int x, int y) {
  if (!from || !native(to)) return;
  const auto unit = [](int value) { return static_cast<UINT>(value); };
  const D3D11_BOX box{unit(area.x), unit(area.y), 0, unit(area.x + area.width), unit(area.y + area.height), 1};
  driver_.context->CopySubresourceRegion(native(to), 0, unit(x), unit(y), 0, from, 0, &box);
}

void D3d11Textures::restore() {
  textures_.forEach([this](Texture& texture) {
    texture = {texture.desc, std::move(texture.kept), texture.mipmapsMade};
    make(texture);
    send(texture, 0);
    if (texture.mipmapsMade) generateMipmaps(texture);
    for (int level = 1; level < texture.desc.levels; ++level) send(texture, level);
  });
}

void D3d11Textures::make(Texture& texture) const {
  const TextureDesc& desc = texture.desc;
  const HRESULT result = makeResource(*driver_.device.get(), desc, texture.native);
  if (driver_.check(result, fmt::format("a texture of {} x {}", desc.width, desc.height))) makeViews(texture);
}

void D3d11Textures::makeViews(Texture& texture) const {
  ID3D11Device& device = *driver_.device.get();
  const NativeFormat& format = nativeFormat(texture.desc.format);
  const D3D11_SHADER_RESOURCE_VIEW_DESC whole = viewOfWhole(texture.desc);
  driver_.check(device.CreateShaderResourceView(texture.native.get(), &whole, texture.view.put()),
                "a view of a texture");
  if (texture.desc.format == TextureFormat::Depth) {
    D3D11_DEPTH_STENCIL_VIEW_DESC view{};
    view.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2D;
    view.Format = format.raw;
    device.CreateDepthStencilView(texture.native.get(), &view, texture.depthView.put());
  } else if (texture.desc.target) {
    D3D11_RENDER_TARGET_VIEW_DESC view{};
    view.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2D;
    view.Format = format.read;
    device.CreateRenderTargetView(texture.native.get(), &view, texture.colorView.put());
    view.Format = format.raw;
    device.CreateRenderTargetView(texture.native.get(), &view, texture.rawColorView.put());
  }
}

void D3d11Textures::keepAndSend(Texture& texture, int level, std::span<const std::byte> bytes) const {
  if (bytes.size() != texture.desc.sizeAt(level).texels() * nativeFormat(texture.desc.format).texelBytes)
    fail("a texture's level was given the wrong number of texels");
  texture.kept.at(static_cast<std::size_t>(level)).assign(bytes.begin(), bytes.end());
  send(texture, level);
}

// Wine makes none through a cube's view, so its faces are viewed as an array.
void D3d11Textures::generateMipmaps(const Texture& texture) const {
  if (!texture.view) return;
  Com<ID3D11ShaderResourceView> faces;
  if (texture.desc.kind == TextureKind::Cube) {
    D3D11_SHADER_RESOURCE_VIEW_DESC view = viewOfWhole(texture.desc);
    view.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY;
    driver_.device->CreateShaderResourceView(texture.native.get(), &view, faces.put());
  }
  driver_.context->GenerateMips((faces ? faces : texture.view).get());
}

// A volume's level is one subresource; a cube's or an array's is one for each layer.
void D3d11Textures::send(const Texture& texture, int level) const {
  const std::vector<std::byte>& bytes = texture.kept[static_cast<std::size_t>(level)];
  if (bytes.empty() || !texture.native) return;
  const TextureDesc& desc = texture.desc;
  const TextureSize size = desc.sizeAt(level);
  const std::size_t rowBytes = static_cast<std::size_t>(size.width) * nativeFormat(desc.format).texelBytes;
  const std::size_t layerBytes = rowBytes * static_cast<std::size_t>(size.height);
  for (int layer = 0; layer < (desc.kind == TextureKind::Volume ? 1 : size.layers); ++layer) {
    driver_.context->UpdateSubresource(texture.native.get(), static_cast<UINT>(level + layer * desc.levels), nullptr,
                                       &bytes[static_cast<std::size_t>(layer) * layerBytes],
                                       static_cast<UINT>(rowBytes), static_cast<UINT>(layerBytes));
  }
}

}  // namespace tercet::detail::gpu
