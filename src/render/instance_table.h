#pragma once

#include "core/held_bytes.h"
#include "core/scratch_vector.h"
#include "render/affine.h"
#include "render/gpu_buffer.h"

namespace tercet::detail {

// The world matrices on the device. An object at rest is sent once, when it is first seen, and kept; one in motion
// is sent in each frame that shows it. New matrices always go at the end, so a camera makes two uploads at most.
// When the table is mostly of things out of sight or out of date, it starts again. So its size follows what is
// visible, and not the size of the world.
class InstanceTable {
 public:
  // Marks the number of a matrix that lasts for one frame. resolve() takes it off.
  static constexpr std::uint32_t kPassing = 0x80000000;

  explicit InstanceTable(gpu::Device& device) : buffer_(device, gpu::BufferUse::Structured) {}

  // Returns true if serial numbers have run out and begun again, so that all those given before must be forgotten.
  bool beginFrame(std::size_t lastVisible);

  // Each camera, with its shadows, has passing matrices of its own and one upload().
  void beginCamera() {
    kept_.clear();
    passingCount_ = 0;
  }

  // Serial numbers only rise. A kept matrix's number in the table is its serial number less the first.
  std::uint32_t firstSerial() const { return firstSerial_; }
  std::uint32_t nextSerial() const { return nextSerial_; }
  std::uint32_t keep(const Affine& matrix) {
    kept_.push_back(matrix);
    return nextSerial_++;
  }

  // Makes room for `count` passing matrices, and returns the number of the first.
  std::uint32_t addPassing(std::size_t count) {
    if (passingCount_ + count > passing_.size()) passing_.resize(2 * (passingCount_ + count));
    return static_cast<std::uint32_t>(std::exchange(passingCount_, passingCount_ + count)) | kPassing;
  }
  Affine* passing(std::uint32_t number) { return passing_.data() + (number ^ kPassing); }

  // Gives back the last `count`.
  void returnPassing(std::size_t count) { passingCount_ -= count; }

  // Once all of the frame's matrices are in.
  std::uint32_t firstPassing() const { return nextSerial_ - firstSerial_; }
  static std::uint32_t resolve(std::uint32_t number, std::uint32_t firstPassing) {
    return (number & ~kPassing) + number / kPassing * firstPassing;
  }

  // Returns the bytes sent.
  std::size_t upload();
  gpu::BufferId buffer() const { return buffer_.id(); }

  std::size_t heldBytes() const { return heldBy(kept_, passing_); }

 private:
  GpuBuffer buffer_;
  std::uint32_t firstSerial_ = 1, nextSerial_ = 1;
  ScratchVector<Affine> kept_, passing_;  // this frame's
  std::size_t passingCount_ = 0;
};

}  // namespace tercet::detail
