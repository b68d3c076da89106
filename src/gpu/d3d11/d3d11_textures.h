#pragma once

#include "gpu/d3d11/d3d11_picture.h"
#include "gpu/d3d11/id_table.h"

namespace tercet::detail::gpu {

class D3d11Textures {
 public:
  explicit D3d11Textures(const D3d11Driver& driver) : driver_(driver) {}

  TextureId create(const TextureDesc& desc);
  void write(TextureId id, int level, std::span<const Vec4> texels);
  void write(TextureId id, int level, std::span<const Pixel> texels);
  void makeMipmaps(TextureId id);
  void destroy(TextureId id) { textures_.remove(id); }

  // Null for an id that names no texture.
  ID3D11Resource* native(TextureId id);
  ID3D11ShaderResourceView* view(TextureId id);

  // Whether passes draw straight into it.
  bool isTarget(TextureId id);

  // For a pass whose target is a texture. One that is not a `target` is drawn like the picture.
  D3d11Outputs beginDrawing(const PassDesc& pass, const D3d11Picture::Kind& picture);
  void endDrawing(const PassDesc& pass);

  void copy(ID3D11Resource* from, const Area& area, TextureId to, int x, int y);

  // On a new driver, with what was written to them. What was drawn into them is gone.
  void restore();

 private:
  struct Texture {
    TextureDesc desc{};
    std::vector<std::vector<std::byte>> kept{};  // by level, as the device holds it; empty unless written
    bool mipmapsMade = false;
    Com<ID3D11Resource> native{};
    Com<ID3D11ShaderResourceView> view{};
    Com<ID3D11RenderTargetView> colorView{}, rawColorView{};
    Com<ID3D11DepthStencilView> depthView{};
    D3d11Picture picture{};
  };

  void make(Texture& texture) const;
  void makeViews(Texture& texture) const;
  void keepAndSend(Texture& texture, int level, std::span<const std::byte> bytes) const;
  void generateMipmaps(const Texture& texture) const;
  void send(const Texture& texture, int level) const;

  const D3d11Driver& driver_;
  IdTable<TextureId, Texture> textures_;
  std::vector<std::uint64_t> halves_;  // kept from write to write for its memory
};

}  // namespace tercet::detail::gpu
