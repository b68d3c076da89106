#pragma once

#include "gpu/d3d11/d3d11_driver.h"
#include "gpu/d3d11/id_table.h"
#include "gpu/device.h"

namespace tercet::detail::gpu {

class D3d11Buffers {
 public:
  explicit D3d11Buffers(const D3d11Driver& driver) : driver_(driver) {}

  BufferId create(BufferUse use, std::size_t bytes);
  void write(BufferId id, std::size_t offset, std::span<const std::byte> bytes);
  void copy(BufferId from, BufferId to, std::size_t bytes);
  void destroy(BufferId id) { buffers_.remove(id); }

  // Null for an id that names no buffer.
  ID3D11Buffer* native(BufferId id);
  ID3D11ShaderResourceView* view(BufferId id);

  // On a new driver, with what they held.
  void restore();

 private:
  struct Buffer {
    BufferUse use = BufferUse::Vertices;
    std::size_t size = 0;
    std::vector<std::byte> kept{};  // up to the last byte written; for constants, which are sent whole, all of it
    Com<ID3D11Buffer> native{};
    Com<ID3D11ShaderResourceView> view{};
  };

  void make(Buffer& buffer) const;
  void send(const Buffer& buffer, std::size_t offset, std::size_t bytes) const;

  const D3d11Driver& driver_;
  IdTable<BufferId, Buffer> buffers_;
};

}  // namespace tercet::detail::gpu
