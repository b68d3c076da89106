#include "gpu/gl/gl_uploader.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace tercet::detail::gpu {

GlUploader::GlUploader() {
  constexpr GLbitfield kAccess = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  glCreateBuffers(1, &ring_);
  glNamedBufferStorage(ring_, kSections * kSectionBytes, nullptr, kAccess);
  mapped_ = static_cast<std::byte*>(glMapNamedBufferRange(ring_, 0, kSections * kSectionBytes, kAccess));
  if (mapped_) std::memset(mapped_, 0, kSections * kSectionBytes);  // page faults now, and not in the first frames
}

GlUploader::~GlUploader() {
  for (GLsync fence : fences_) glDeleteSync(fence);
  glDeleteBuffers(1, &ring_);
}

void GlUploader::write(GLuint buffer, std::size_t offset, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    if (used_ == kSectionBytes) nextSection();
    const std::size_t start = section_ * kSectionBytes + used_, size = std::min(bytes.size(), kSectionBytes - used_);
    std::memcpy(mapped_ + start, bytes.data(), size);
    glCopyNamedBufferSubData(ring_, buffer, static_cast<GLintptr>(start), static_cast<GLintptr>(offset),
                             static_cast<GLsizeiptr>(size));
    used_ += (size + 63) / 64 * 64;
    offset += size;
    bytes = bytes.subspan(size);
  }
}

void GlUploader::nextSection() {
  fences_[section_] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  section_ = (section_ + 1) % kSections;
  used_ = 0;
  if (GLsync fence = std::exchange(fences_[section_], nullptr)) {
    constexpr GLuint64 kSecond = 1'000'000'000;
    while (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, kSecond) == GL_TIMEOUT_EXPIRED) {
    }
    glDeleteSync(fence);
  }
}

}  // namespace tercet::detail::gpu
