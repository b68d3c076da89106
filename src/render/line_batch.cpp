#include "render/line_batch.h"

#include <numeric>

namespace tercet::detail {

std::size_t LineBatch::apply(const Packet& packet) {
  if (packet.betweenTicks) return 0;
  part_.geometry.indexCount = 0;
  if (packet.lines.empty()) return 0;
  if (!source_.shader) {
    source_ = {packet.stage.lineShader, std::make_shared<const Material>(),
               RenderState::Opaque | RenderState::AlphaBlend};
    part_ = looks_.makePart(source_, nullptr);
    part_.pipeline.topology = Topology::Lines;
    part_.pipeline.layout.add(VertexAttribute::Position);
    part_.pipeline.layout.add(VertexAttribute::Color);
    part_.geometry.arena = &arena_;
  }
  part_.geometry.indexCount = static_cast<std::uint32_t>(packet.lines.size());

  std::size_t sent = arena_.vertices.write(0, std::as_bytes(std::span(packet.lines)));
  if (indices_.size() < packet.lines.size()) {
    indices_.resize(2 * packet.lines.size());
    std::iota(indices_.begin(), indices_.end(), 0u);
    sent += arena_.indices.write(0, std::as_bytes(std::span(indices_)));
  }
  return sent;
}

}  // namespace tercet::detail
