#pragma once

#include <algorithm>
#include <utility>

#include "gpu/device.h"

namespace tercet::detail {

// Owns a device buffer, which grows to take whatever is written to it and keeps its contents.
class GpuBuffer {
 public:
  GpuBuffer(gpu::Device& device, gpu::BufferUse use) : device_(device), use_(use) {}
  GpuBuffer(const GpuBuffer&) = delete;
  GpuBuffer& operator=(const GpuBuffer&) = delete;
  ~GpuBuffer() {
    if (capacity_ > 0) device_.destroy(id_);
  }

  // It changes as the buffer grows.
  gpu::BufferId id() const { return id_; }

  void reserve(std::size_t bytes) {
    if (bytes <= capacity_) return;
    const std::size_t capacity = std::max(bytes, 2 * capacity_);
    const gpu::BufferId old = std::exchange(id_, device_.createBuffer(use_, capacity));
    if (capacity_ > 0) {
      device_.copy(old, id_, capacity_);
      device_.destroy(old);
    }
    capacity_ = capacity;
  }

  // Returns the bytes sent.
  std::size_t write(std::size_t offset, std::span<const std::byte> bytes) {
    if (bytes.empty()) return 0;
    reserve(offset + bytes.size());
    device_.write(id_, offset, bytes);
    return bytes.size();
  }

 private:
  gpu::Device& device_;
  gpu::BufferUse use_;
  gpu::BufferId id_{};
  std::size_t capacity_ = 0;
};

}  // namespace tercet::detail
