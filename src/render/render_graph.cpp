#include "render/render_graph.h"

#include <algorithm>

#include "core/radix_sort.h"
#include "render/particles/particle_pass.h"

namespace tercet::detail {
namespace {

// How far ahead memory is asked for. With thousands of looks in view, few are in the cache.
constexpr std::size_t kLooksAhead = 24;

// Equal keys need the same bindings, nearly always: numbers too large for their fields only cost state changes.
std::uint64_t sortKey(const GpuBindings& part, bool mirrored, ClusterOrder order) {
  const gpu::Pipeline& pipeline = part.pipeline;
  // What does not write depth follows what does, and what does not test it goes on top.
  const std::uint64_t stage = !has(pipeline.states, RenderState::DepthTest)    ? 2
                              : !has(pipeline.states, RenderState::DepthWrite) ? 1
                                                                               : 0;
  // No pass of an effect is at an earlier stage than the one before it.
  const std::uint64_t turn = stage << 62 | std::uint64_t{part.pass} << 54;
  if (part.pass >= 255) return stage << 62 | std::uint64_t{255} << 54;  // the parts' own order then decides
  const std::uint64_t effect = (static_cast<std::uint64_t>(pipeline.program) & 0xffff) << 16 |
                               (static_cast<std::uint64_t>(pipeline.states) & 31) << 11 |
                               (pipeline.layout.bits & 255) << 3 | static_cast<std::uint64_t>(pipeline.topology) << 1 |
                               (mirrored ? 1 : 0);
  const std::uint64_t material = part.materialNumber & 0x3fffff;
  switch (order) {
    case ClusterOrder::EffectFirst: return turn | effect << 22 | material;
    case ClusterOrder::MaterialFirst: return turn | material << 32 | effect;
    case ClusterOrder::FrontToBack: break;  // batches are already in the order of their nearest instances
  }
  return turn;
}

bool sharesBindings(const RenderGraph::Draw& a, const RenderGraph::Draw& b) {
  return (a.part == b.part || (a.part->surface == b.part->surface && a.part->pipeline == b.part->pipeline)) &&
         a.mirrored == b.mirrored && a.geometry->arena == b.geometry->arena;
}

}  // namespace

void RenderGraph::build(DrawList& list, ClusterOrder order, const Extras& extras) {
  forShadows_ = false;
  std::ranges::sort(list.distantItems, [](const DrawList::DistantItem& a, const DrawList::DistantItem& b) {
    return a.depth != b.depth ? a.depth < b.depth : a.slot > b.slot;
  });
  for (const DrawList::DistantItem& distant : list.distantItems) list.items.push_back(distant.item);

  draws_.clear();
  batchOpaque(list, order);
  if (extras.backdrop) {
    const auto solid = std::ranges::count_if(draws_, [](const Draw& draw) { return draw.key >> 62 == 0; });
    appendInstance(LookPart::of(*extras.backdrop), 0, extras.identity);
    std::rotate(draws_.begin() + solid, draws_.end() - 1, draws_.end());
  }
  if (extras.overlay) appendInstance(LookPart::of(*extras.overlay), 0, extras.identity);
  appendBlended(list);
}

void RenderGraph::buildShadows(DrawList& list) {
  forShadows_ = true;
  for (const DrawList::DistantItem& distant : list.distantItems) list.items.push_back(distant.item);
  draws_.clear();
  batchOpaque(list, ClusterOrder::EffectFirst);
}

void RenderGraph::batchOpaque(const DrawList& list, ClusterOrder order) {
  // Most looks use only their first batch. Among many looks those lie together, at the cost of some arithmetic.
  constexpr std::size_t kFewLooks = 512;
  batchSizes_.resize(Batch::kForEachLook * looks_.count());
  std::uint32_t* const sizes = batchSizes_.data();
  if (looks_.count() <= kFewLooks)
    return batchOpaque(list, order, [sizes](std::uint32_t batch) -> std::uint32_t& { return sizes[batch]; });
  batchOpaque(list, order, [sizes, looks = looks_.count()](std::uint32_t batch) -> std::uint32_t& {
    return sizes[batch % Batch::kForEachLook * looks + Batch::look(batch)];
  });
}

// A counting sort by batch, which keeps the items' order within each. A batch's parts share its instances.
template <class SizeOf>
void RenderGraph::batchOpaque(const DrawList& list, ClusterOrder order, SizeOf sizeOf) {
  seenBatches_.resize(batchSizes_.size() + 1);
  std::size_t seen = 0;
  for (const DrawList::Item& item : list.items) {
    const std::uint32_t batch = seenBatches_[seen] = item.batch;  // with no branch, so that waits for sizes overlap
    seen += sizeOf(batch)++ == 0 ? 1 : 0;
  }
  seenBatches_.resize(seen);

  std::uint32_t first = 0;
  for (std::size_t i = 0; i < seen; ++i) {
    if (i + kLooksAhead < seen) looks_.prefetchParts(Batch::look(seenBatches_[i + kLooksAhead]));
    const std::uint32_t batch = seenBatches_[i];
    const std::uint32_t count = std::exchange(sizeOf(batch), first);
    const bool mirrored = Batch::mirrored(batch);
    for (const auto [part, geometry] : looks_.parts(Batch::look(batch))) {
      if (forShadows_ ? part->shadowProgram == gpu::ProgramId{} : part->blended()) continue;
      draws_.emplace_back() = {
          sortKey(*part, mirrored, order), part, geometry, first, count, mirrored, Batch::level(batch)};
    }
    first += count;
  }
  numbers_.resize(first);
  const std::uint32_t firstPassing = instances_.firstPassing();
  for (const DrawList::Item& item : list.items)
    numbers_[sizeOf(item.batch)++] = InstanceTable::resolve(item.instance, firstPassing);
  for (const std::uint32_t batch : seenBatches_) sizeOf(batch) = 0;

  radixSort(draws_, spareDraws_);
}

void RenderGraph::appendBlended(const DrawList& list) {
  for (std::size_t i = list.distantItems.size(); i-- > 0;) {
    const DrawList::Item& item = list.distantItems[i].item;
    for (const LookPart part : looks_.parts(Batch::look(item.batch))) {
      if (part.bindings->blended()) appendInstance(part, item.batch, item.instance);
    }
  }
}

// Neighbours in depth that are alike still share a draw.
void RenderGraph::appendInstance(LookPart part, std::uint32_t batch, std::uint32_t instance) {
  const Draw draw{0, part.bindings,          part.geometry,      static_cast<std::uint32_t>(numbers_.size()),
                  0, Batch::mirrored(batch), Batch::level(batch)};
  if (draws_.empty() || draws_.back().part != draw.part || draws_.back().geometry != draw.geometry ||
      draws_.back().mirrored != draw.mirrored || draws_.back().level != draw.level)
    draws_.push_back(draw);
  ++draws_.back().instanceCount;
  numbers_.push_back(InstanceTable::resolve(instance, instances_.firstPassing()));
}

void RenderGraph::submit(const gpu::PassDesc& pass, FrameStats& stats, const ParticlePass* particles) {
  commands_.resize(draws_.size());
  runStarts_.clear();
  for (std::uint32_t i = 0; i < draws_.size(); ++i) {
    if (i + kLooksAhead < draws_.size()) prefetch(&draws_[i + kLooksAhead].geometry->indexCount);
    const Draw& draw = draws_[i];
    commands_[i] = draw.geometry->command(draw.level, draw.firstInstance, draw.instanceCount);
    if (draw.part->pipeline.topology == Topology::Triangles)
      stats.triangles += std::size_t{commands_[i].indexCount} / 3 * draw.instanceCount;
    if (i == 0 || !sharesBindings(draws_[i - 1], draw)) runStarts_.push_back(i);
  }
  runStarts_.push_back(static_cast<std::uint32_t>(draws_.size()));
  if (particles) commands_.insert(commands_.end(), particles->commands().begin(), particles->commands().end());
  stats.draws += commands_.size();
  stats.bytesSent +=
      numberBuffer_.write(0, std::as_bytes(std::span(numbers_))) + commands_.size() * sizeof(gpu::DrawCommand);

  device_.beginPass(pass, commands_);
  device_.bindInstances(numberBuffer_.id());
  device_.bindBuffer(kInstanceBufferSlot, instances_.buffer());
  boundTextures_ = {};
  for (std::size_t run = 0; run + 1 < runStarts_.size(); ++run) {
    const std::uint32_t first = runStarts_[run];
    stats.stateChanges += bind(draws_[first], run > 0 ? &draws_[runStarts_[run - 1]] : nullptr);
    device_.draw(first, runStarts_[run + 1] - first);
  }
  if (particles) particles->draw(static_cast<std::uint32_t>(draws_.size()), stats);
  device_.endPass();
}

// Returns how many bindings had to change.
std::size_t RenderGraph::bind(const Draw& draw, const Draw* previous) {
  const GpuBindings& part = *draw.part;
  std::size_t changes = 0;
  if (!previous || previous->part->pipeline != part.pipeline || previous->mirrored != draw.mirrored) {
    gpu::Pipeline pipeline = part.pipeline;
    pipeline.mirrored = draw.mirrored;
    if (forShadows_) {
      pipeline.program = part.shadowProgram;
      pipeline.states = pipeline.states | RenderState::Opaque;
      pipeline.state = {};
    }
    device_.bindPipeline(pipeline);
    ++changes;
  }
  if (!previous || previous->geometry->arena != draw.geometry->arena) {
    device_.bindGeometry(draw.geometry->arena->vertices.id(), draw.geometry->arena->indices.id());
    ++changes;
  }
  if (previous && previous->part->surface == part.surface) return changes;
  device_.bindConstants(kMaterialConstantsSlot, part.surface->constants.id());
  for (std::uint32_t slot = 0; slot < part.surface->textures.size(); ++slot) {
    const Surface::Texture& texture = part.surface->textures[slot];
    if (std::exchange(boundTextures_[slot], texture) == texture) continue;
    device_.bindTexture(slot, texture.id, texture.sampler);
    ++changes;
  }
  return changes + 1;
}

}  // namespace tercet::detail
