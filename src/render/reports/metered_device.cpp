#include "render/reports/metered_device.h"

namespace tercet::detail {
namespace {

std::size_t texelsIn(int width, int height, int layers) {
  return static_cast<std::size_t>(width) * static_cast<std::size_t>(height) * static_cast<std::size_t>(layers);
}

std::size_t bytesOfTexture(const gpu::TextureDesc& desc) {
  std::size_t texels = 0;
  for (int level = 0; level < desc.levels; ++level) {
    const auto [width, height, layers] = desc.sizeAt(level);
    texels += texelsIn(width, height, layers);
  }
  return texels * (desc.format == gpu::TextureFormat::FloatColor  ? 16
                   : desc.format == gpu::TextureFormat::HalfColor ? 8
                                                                  : 4);
}

}  // namespace

template <class Id>
Id MeteredDevice::charge(std::unordered_map<Id, Charge>& charges, Id id, Part part, std::size_t bytes) {
  if (charges.try_emplace(id, Charge{part, bytes}).second) totals_[part] += bytes;
  return id;
}

template <class Id>
void MeteredDevice::refund(std::unordered_map<Id, Charge>& charges, Id id) {
  if (const auto entry = charges.extract(id)) totals_[entry.mapped().part] -= entry.mapped().bytes;
  to_.destroy(id);
}

void MeteredDevice::measure(MemoryReport& report) const {
  constexpr const char* kNames[kParts] = {"Geometry", "Instances, lights", "Constants",
                                          "Textures", "Shadows, targets",  "Picture"};
  for (std::size_t part = 0; part < kParts; ++part)
    report.push_back({MemoryPart::Owner::Device, kNames[part], totals_[part]});
}

gpu::BufferId MeteredDevice::createBuffer(gpu::BufferUse use, std::size_t bytes) {
  const Part part = use == gpu::BufferUse::Structured  ? kTables
                    : use == gpu::BufferUse::Constants ? kConstants
                                                       : kGeometry;
  return charge(buffers_, to_.createBuffer(use, bytes), part, bytes);
}

void MeteredDevice::destroy(gpu::BufferId buffer) { refund(buffers_, buffer); }

gpu::TextureId MeteredDevice::createTexture(const gpu::TextureDesc& desc) {
  const Part part = desc.target || desc.format == gpu::TextureFormat::Depth ? kTargets : kTextures;
  return charge(textures_, to_.createTexture(desc), part, bytesOfTexture(desc));
}

void MeteredDevice::destroy(gpu::TextureId texture) { refund(textures_, texture); }

// Colour and depth for each sample, and the colour that several are resolved to.
void MeteredDevice::beginFrame(const gpu::FrameDesc& frame) {
  totals_[kPicture] = 4 * texelsIn(frame.width, frame.height, 2 * frame.samples + (frame.samples > 1 ? 1 : 0));
  to_.beginFrame(frame);
}

}  // namespace tercet::detail
