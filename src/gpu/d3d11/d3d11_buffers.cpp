#include "gpu/d3d11/d3d11_buffers.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace tercet::detail::gpu {

BufferId D3d11Buffers::create(BufferUse use, std::size_t bytes) {
  Buffer buffer{.use = use, .size = (std::max<std::size_t>(bytes, 1) + 15) / 16 * 16};
  buffer.kept.reserve(buffer.size);
  if (use == BufferUse::Constants) buffer.kept.resize(buffer.size);
  make(buffer);
  return buffers_.add(std::move(buffer));
}

void D3d11Buffers::write(BufferId id, std::size_t offset, std::span<const std::byte> bytes) {
  Buffer* buffer = buffers_.find(id);
  if (!buffer || bytes.empty()) return;
  if (offset + bytes.size() > buffer->size) fail("a write runs past the end of its buffer");
  buffer->kept.resize(std::max(buffer->kept.size(), offset + bytes.size()));
  std::memmove(&buffer->kept[offset], bytes.data(), bytes.size());
  send(*buffer, offset, bytes.size());
}

void D3d11Buffers::copy(BufferId from, BufferId to, std::size_t bytes) {
  if (const Buffer* source = buffers_.find(from))
    write(to, 0, std::span(source->kept).first(std::min(bytes, source->kept.size())));
}

ID3D11Buffer* D3d11Buffers::native(BufferId id) {
  const Buffer* buffer = buffers_.find(id);
  return buffer ? buffer->native.get() : nullptr;
}

ID3D11ShaderResourceView* D3d11Buffers::view(BufferId id) {
  const Buffer* buffer = buffers_.find(id);
  return buffer ? buffer->view.get() : nullptr;
}

void D3d11Buffers::restore() {
  buffers_.forEach([this](Buffer& buffer) {
    make(buffer);
    if (!buffer.kept.empty()) send(buffer, 0, buffer.kept.size());
  });
}

// SPIRV-Cross reads a structured buffer as raw bytes.
void D3d11Buffers::make(Buffer& buffer) const {
  constexpr UINT kBindings[] = {D3D11_BIND_VERTEX_BUFFER, D3D11_BIND_INDEX_BUFFER, D3D11_BIND_CONSTANT_BUFFER,
                                D3D11_BIND_SHADER_RESOURCE};
  const bool raw = buffer.use == BufferUse::Structured;
  D3D11_BUFFER_DESC desc{};
  desc.ByteWidth = static_cast<UINT>(buffer.size);
  desc.BindFlags = kBindings[static_cast<std::size_t>(buffer.use)];
  desc.MiscFlags = raw ? D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS : 0;
  buffer.view.reset();
  const HRESULT result = buffer.size > std::numeric_limits<UINT>::max()
                             ? E_OUTOFMEMORY
                             : driver_.device->CreateBuffer(&desc, nullptr, buffer.native.put());
  if (!driver_.check(result, fmt::format("a buffer of {} bytes", buffer.size)) || !raw) return;

  D3D11_SHADER_RESOURCE_VIEW_DESC view{};
  view.Format = DXGI_FORMAT_R32_TYPELESS;
  view.ViewDimension = D3D11_SRV_DIMENSION_BUFFEREX;
  view.BufferEx = {0, desc.ByteWidth / 4, D3D11_BUFFEREX_SRV_FLAG_RAW};
  driver_.check(driver_.device->CreateShaderResourceView(buffer.native.get(), &view, buffer.view.put()),
                "a view of a buffer");
}

void D3d11Buffers::send(const Buffer& buffer, std::size_t offset, std::size_t bytes) const {
  if (!buffer.native) return;
  const bool whole = buffer.use == BufferUse::Constants;
  const D3D11_BOX range{static_cast<UINT>(offset), 0, 0, static_cast<UINT>(offset + bytes), 1, 1};
  driver_.context->UpdateSubresource(buffer.native.get(), 0, whole ? nullptr : &range, &buffer.kept[whole ? 0 : offset],
                                     0, 0);
}

}  // namespace tercet::detail::gpu
