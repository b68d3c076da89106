#include "render/gpu_looks.h"

#include "assets/caching.h"
#include "assets/material_maps.h"
#include "render/material_constants.h"

namespace tercet::detail {

GpuLooks::GpuLooks(gpu::Device& device)
    : device_(device),
      geometry_(device),
      meshes_(
          [](const std::vector<GeometryPool::Range>& ranges) { std::ranges::for_each(ranges, GeometryPool::remove); }),
      colorTextures_([&device](gpu::TextureId id) { device.destroy(id); }),
      dataTextures_([&device](gpu::TextureId id) { device.destroy(id); }),
      programs_([&device](gpu::ProgramId id) {
        if (id != gpu::ProgramId{}) device.destroy(id);
      }),
      shadowPrograms_([&device](gpu::ProgramId id) {
        if (id != gpu::ProgramId{}) device.destroy(id);
      }),
      materialNumbers_([](std::uint32_t) {}),
      white_(std::make_shared<const Image>(Image{1, 1, {{255, 255, 255}}})) {}

void GpuLooks::apply(const LookRecord& record) {
  looks_.resize(std::max<std::size_t>(looks_.size(), record.id + 1));
  Entry entry{record.look, {}};
  if (const Look* look = record.look.get()) {
    const auto& ranges = meshes_.get(look->mesh, [&] { return addGeometry(*look->mesh); });
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      GpuPart part = makePart(look->parts[i], look->mesh);
      part.geometry = ranges[i];
      part.pipeline.layout = ranges[i].layout;
      part.pipeline.topology = look->mesh->parts()[i].topology;
      if (look->parts[i].material->castsShadow && part.pipeline.topology == Topology::Triangles && !part.blended() &&
          has(part.pipeline.states, RenderState::DepthWrite))
        part.shadowShader = look->parts[i].shader;
      if (part.pipeline.program != gpu::ProgramId{} && ranges[i].indexCount > 0) entry.parts.push_back(std::move(part));
    }
  }
  looks_[record.id] = std::move(entry);
}

std::vector<GeometryPool::Range> GpuLooks::addGeometry(const BaseMesh& mesh) {
  const Rig* rig = Rig::of(&mesh);
  std::vector<GeometryPool::Range> ranges(mesh.parts().size());
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    ranges[i] = rig && rig->parts[i].features != 0 ? geometry_.add(deformedPart(*rig, rig->parts[i]), bytesSent_)
                                                   : geometry_.add(mesh.parts()[i], bytesSent_);
  }
  return ranges;
}

GpuPart GpuLooks::makePart(const Look::Part& part, const MeshPtr& mesh) {
  const BaseMesh* withVariables = mesh && !mesh->variables().empty() ? mesh.get() : nullptr;
  const bool additive = has(part.states, RenderState::AdditiveBlend);
  const auto make = [&] {
    ShaderVariables variables = withVariables ? mesh->variables() : ShaderVariables{};
    if (additive) variables["tercetAdditive"] = Vec4(1);
    return makeSurface(*part.shader, *part.material, variables);
  };
  return {.pipeline = {.program = program(part.shader), .states = part.states},
          .surface = findOrMake(surfaces_, {part.shader.get(), part.material.get(), withVariables, additive}, make),
          .materialNumber = materialNumbers_.get(part.material, [&] { return materialCount_++; })};
}

std::size_t GpuLooks::collect() {
  meshes_.collect();
  colorTextures_.collect();
  dataTextures_.collect();
  programs_.collect();
  shadowPrograms_.collect();
  return std::exchange(bytesSent_, 0);
}

gpu::ProgramId GpuLooks::program(const std::shared_ptr<const Shader>& shader) {
  return programs_.get(shader, [&] {
    const Result<gpu::ProgramId> made = device_.createProgram(shader->code);
    if (!made) warn(Error{shader->name, made.error().cause + "; objects that use it are not drawn"}.message());
    return made ? made.value() : gpu::ProgramId{};
  });
}

gpu::ProgramId GpuLooks::shadowProgram(const GpuPart& part) {
  const gpu::ProgramId program = shadowPrograms_.get(part.shadowShader, [&] {
    const Result<gpu::ProgramId> made = device_.createProgram(part.shadowShader->depthOnly());
    return made ? made.value() : gpu::ProgramId{};
  });
  return program != gpu::ProgramId{} ? program : part.pipeline.program;
}

gpu::TextureId GpuLooks::texture(const ImagePtr& image, bool srgb) {
  return (srgb ? colorTextures_ : dataTextures_).get(image, [&] {
    if (!image->valid()) fail("a material has an image whose size does not agree with its pixels");
    bytesSent_ += image->pixels.size() * sizeof(Pixel);
    return device_.createTexture(*image, srgb);
  });
}

std::shared_ptr<const Surface> GpuLooks::makeSurface(const Shader& shader, const Material& material,
                                                     const ShaderVariables& meshVariables) {
  auto surface = std::make_shared<Surface>(device_);
  const std::vector<float> constants = materialConstants(shader, material, meshVariables);
  bytesSent_ += surface->constants.write(0, std::as_bytes(std::span(constants)));
  for (const std::string& name : shader.textures) {
    const auto* entry = std::ranges::find(kMaterialMaps, name, &MaterialMap::name);
    const TextureMap* map = entry != std::end(kMaterialMaps) ? &(material.*entry->member) : nullptr;
    surface->textures.push_back(map && map->image
                                    ? Surface::Texture{texture(map->image, entry->holdsColor), map->sampling}
                                    : Surface::Texture{texture(white_, false)});
  }
  return surface;
}

}  // namespace tercet::detail
