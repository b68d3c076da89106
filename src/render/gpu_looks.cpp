#include "render/gpu_looks.h"

#include "assets/caching.h"
#include "render/effects/tangents.h"

namespace tercet::detail {
namespace {

void removeRanges(const std::vector<GeometryPool::Range>& ranges) {
  std::ranges::for_each(ranges, GeometryPool::remove);
}

auto programDestroyer(gpu::Device& device) {
  return [&device](gpu::ProgramId id) {
    if (id != gpu::ProgramId{}) device.destroy(id);
  };
}

}  // namespace

GpuLooks::GpuLooks(gpu::Device& device)
    : device_(device),
      geometry_(device),
      surfaces_(device),
      meshes_(removeRanges),
      meshesGivenTangents_(removeRanges),
      programs_(programDestroyer(device)),
      shadowPrograms_(programDestroyer(device)),
      materialNumbers_([](std::uint32_t) {}) {}

void GpuLooks::apply(const Packet& packet) {
  surfaces_.apply(packet);
  for (const LookRecord& record : packet.looks) apply(record);
  if (!(packet.lights.settings.features & (kSunShadows | kSpotShadows)) || std::exchange(shadows_, true)) return;
  for (const Entry& entry : looks_) addShadowPrograms(entry);
}

void GpuLooks::apply(const LookRecord& record) {
  looks_.resize(std::max<std::size_t>(looks_.size(), record.id + 1));
  onlyParts_.resize(looks_.size());
  Entry entry{record.look, {}, {}};
  if (const Look* look = record.look.get()) {
    const Ranges& ranges = rangesFor(*look);
    for (const Look::Part& source : look->parts) {
      const GeometryPool::Range& geometry = ranges[source.meshPart];
      GpuPart part = makePart(source, look->mesh);
      part.pipeline.layout = geometry.layout;
      part.pipeline.topology = source.shader->geometryInput == GeometryInput::Points
                                   ? Topology::Points
                                   : look->mesh->parts()[source.meshPart].topology;
      const bool drawn = part.pipeline.program != gpu::ProgramId{} && geometry.indexCount != 0;
      entry.bindings.push_back(drawn ? share(part, source.castsShadow) : nullptr);
      if (drawn) entry.parts.push_back({entry.bindings.back().get(), &geometry});
    }
    if (shadows_) addShadowPrograms(entry);
  }
  onlyParts_[record.id] = entry.parts.size() == 1 ? entry.parts[0] : LookPart{};
  looks_[record.id] = std::move(entry);
}

// A surface is of one shader and one material.
std::shared_ptr<const GpuBindings> GpuLooks::share(const GpuBindings& bindings, bool castsShadow) {
  const gpu::Pipeline& pipeline = bindings.pipeline;
  const BindingsKey key(bindings.surface.get(), pipeline.program, pipeline.layout.bits, pipeline.states,
                        pipeline.topology, pipeline.state, bindings.meshPart, bindings.pass, castsShadow);
  return findOrMake(shared_, key, [&] { return std::make_shared<const GpuBindings>(bindings); });
}

const GpuLooks::Ranges& GpuLooks::rangesFor(const Look& look) {
  const bool withTangents = std::ranges::any_of(look.parts, [&](const Look::Part& part) {
    return part.shader->readsTangents && lacksTangents(look.mesh->parts()[part.meshPart]);
  });
  return (withTangents ? meshesGivenTangents_ : meshes_).get(look.mesh, [&] {
    return addGeometry(*look.mesh, withTangents);
  });
}

GpuLooks::Ranges GpuLooks::addGeometry(const BaseMesh& mesh, bool withTangents) {
  const Rig* rig = Rig::of(&mesh);
  Ranges ranges(mesh.parts().size());
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const MeshData& part = mesh.parts()[i];
    if (rig && rig->parts[i].features != 0) {
      DeformedPart deformed = deformedPart(*rig, rig->parts[i]);
      if (withTangents && lacksTangents(deformed.vertices)) addTangents(deformed.vertices);
      ranges[i] = geometry_.add(deformed, bytesSent_);
    } else if (withTangents && lacksTangents(part)) {
      MeshData copy = part;
      addTangents(copy);
      ranges[i] = geometry_.add(copy, bytesSent_);
    } else {
      ranges[i] = geometry_.add(part, bytesSent_);
    }
  }
  return ranges;
}

GpuPart GpuLooks::makePart(const Look::Part& part, const MeshPtr& mesh) {
  readSemantics_ |= part.shader->readsSemantics;
  return {{.pipeline = {.program = program(part.shader),
                        .states = part.states,
                        .state = part.exactStates ? device_.createState(*part.exactStates) : gpu::StateId{}},
           .surface = surfaces_.surfaceFor(part, mesh),
           .materialNumber = materialNumbers_.get(part.material, [&] { return materialCount_++; }),
           .meshPart = part.meshPart,
           .pass = part.pass}};
}

std::size_t GpuLooks::collect() {
  meshes_.collect();
  meshesGivenTangents_.collect();
  programs_.collect();
  shadowPrograms_.collect();
  return surfaces_.collect() + std::exchange(bytesSent_, 0);
}

gpu::ProgramId GpuLooks::program(const std::shared_ptr<const Shader>& shader) {
  return programs_.get(shader, [&] {
    const Result<gpu::ProgramId> made = device_.createProgram(shader->code);
    if (!made) warn(Error{shader->name, made.error().cause + "; objects that use it are not drawn"}.message());
    return made ? made.value() : gpu::ProgramId{};
  });
}

void GpuLooks::addShadowPrograms(const Entry& entry) {
  for (std::size_t i = 0; i < entry.bindings.size(); ++i) {
    const Look::Part& source = entry.look->parts[i];
    if (!entry.bindings[i] || !source.castsShadow) continue;
    const gpu::ProgramId depthOnly = shadowPrograms_.get(source.shader, [&] {
      const Result<gpu::ProgramId> made = device_.createProgram(source.shader->depthOnly());
      return made ? made.value() : gpu::ProgramId{};
    });
    entry.bindings[i]->shadowProgram = depthOnly != gpu::ProgramId{} ? depthOnly : entry.bindings[i]->pipeline.program;
  }
}

}  // namespace tercet::detail
