#pragma once

#include <epoxy/gl.h>

#include <array>
#include <cstddef>
#include <span>

namespace tercet::detail::gpu {

// Writes to buffers by way of a ring that stays mapped, so that no write waits for the draws of an earlier frame.
// glBufferSubData leaves that to the driver, and crashes Mesa 22.3 when GALLIUM_NOOP is set.
class GlUploader {
 public:
  GlUploader();
  GlUploader(const GlUploader&) = delete;
  GlUploader& operator=(const GlUploader&) = delete;
  ~GlUploader();

  bool ready() const { return mapped_ != nullptr; }

  void write(GLuint buffer, std::size_t offset, std::span<const std::byte> bytes);

 private:
  static constexpr std::size_t kSections = 4, kSectionBytes = std::size_t{2} << 20;

  void nextSection();

  GLuint ring_ = 0;
  std::byte* mapped_ = nullptr;
  std::size_t section_ = 0, used_ = 0;
  std::array<GLsync, kSections> fences_{};  // each passes when the device has copied all of its section
};

}  // namespace tercet::detail::gpu
