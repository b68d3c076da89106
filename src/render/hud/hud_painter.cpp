#include "render/hud/hud_painter.h"

#include "effects/builtin_shaders.h"
#include "effects/shader_family.h"

namespace tercet::detail {
namespace {

constexpr std::array<std::uint32_t, 6> kHudQuadIndices{0, 1, 2, 0, 2, 3};
constexpr SamplerState kGlyphSampler{.mip = MipFilter::None, .addressU = Address::Clamp, .addressV = Address::Clamp};
constexpr SamplerState kHudImageSampler{.addressU = Address::Clamp, .addressV = Address::Clamp};

VertexLayout hudLayout() {
  using enum VertexAttribute;
  VertexLayout layout;
  for (const VertexAttribute attribute : {Position, Tangent, Uv0, Uv1, VertexAttribute::Color}) layout.add(attribute);
  return layout;
}

}  // namespace

void HudBatch::clear() {
  quads_.clear();
  commands_.clear();
  images_.clear();
  sent_ = false;
}

void HudBatch::add(std::span<const HudQuad> quads, Vec2 offset, float opacity, gpu::TextureId image) {
  constexpr gpu::TextureId kNoImage{};
  if (quads.empty()) return;
  if (commands_.empty() || (image != kNoImage && images_.back() != kNoImage && image != images_.back())) {
    commands_.push_back({0, 1, static_cast<std::uint32_t>(quads_.size() * kHudQuadIndices.size()), 0, 0});
    images_.push_back(kNoImage);
  }
  if (image != kNoImage) images_.back() = image;
  commands_.back().indexCount += static_cast<std::uint32_t>(quads.size() * kHudQuadIndices.size());
  for (const HudQuad& quad : quads) {
    for (HudVertex& vertex : quads_.emplace_back(quad)) {
      vertex.position += offset;
      vertex.color.a *= opacity;
    }
  }
}

HudPainter::HudPainter(gpu::Device& device)
    : device_(device), indices_(device, gpu::BufferUse::Indices), instance_(device, gpu::BufferUse::Vertices) {
  PipelineState state = pipelineStateOf(RenderState::AlphaBlend | RenderState::TwoSided);
  state.depth.test = Comparison::Always;
  state.blend.encodeSrgb = false;
  state_ = device_.createState(state);
  const std::uint32_t zero = 0;
  instance_.write(0, std::as_bytes(std::span(&zero, 1)));
}

HudPainter::~HudPainter() {
  for (const std::optional<Program>& program : {plain_, withImages_}) {
    if (program && program->id != gpu::ProgramId{}) device_.destroy(program->id);
  }
}

void HudPainter::prepare(bool images) {
  if (!plain_) plain_ = compile(false);
  if (images && !withImages_) withImages_ = compile(true);
}

HudPainter::Program HudPainter::compile(bool images) {
  const std::string text = (images ? "#define HUD_IMAGE\n" : "") + std::string(builtinShader("hud.hlsl"));
  const auto shader = ShaderFamily("hud", text).shader(0);
  const Result<gpu::ProgramId> id = shader ? device_.createProgram(shader.value()->code) : shader.error();
  if (!id) {
    warn("the HUD cannot be drawn: " + id.error().message());
    return {};
  }
  Program program{id.value()};
  const std::vector<Shader::Texture>& textures = shader.value()->textures;
  for (std::uint32_t slot = 0; slot < textures.size(); ++slot)
    (textures[slot].source.name == "image" ? program.imageSlot : program.glyphSlot) = slot;
  return program;
}

std::size_t HudPainter::send(HudBatch& batch, const gpu::Area& area) {
  std::size_t bytes = 0;
  if (batch.quads_.size() > indexedQuads_) {
    indexedQuads_ = 2 * batch.quads_.size();
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first < 4 * indexedQuads_; first += 4) {
      for (const std::uint32_t index : kHudQuadIndices) indices.push_back(first + index);
    }
    bytes += indices_.write(0, std::as_bytes(std::span(indices)));
  }
  if (!std::exchange(batch.sent_, true)) bytes += batch.vertices_.write(0, std::as_bytes(std::span(batch.quads_)));
  const Vec4 toClip(Vec2(2, -2) / Vec2(area.width, area.height), 0, 0);
  if (std::exchange(batch.toClip_, toClip) != toClip)
    bytes += batch.constants_.write(0, std::as_bytes(std::span(&toClip, 1)));
  return bytes;
}

void HudPainter::paint(HudBatch& batch, const gpu::Area& area, gpu::TextureId glyphs, FrameStats& stats) {
  if (batch.quads_.empty()) return;
  stats.bytesSent += send(batch, area);
  device_.beginPass({.area = area, .clearDepth = false}, batch.commands_);
  device_.bindInstances(instance_.id());
  device_.bindConstants(kFrameConstantsSlot, batch.constants_.id());
  for (std::uint32_t i = 0; i < batch.commands_.size(); ++i) {
    const bool hasImage = batch.images_[i] != gpu::TextureId{};
    const Program program = (hasImage ? withImages_ : plain_).value_or(Program{});
    if (program.id == gpu::ProgramId{}) continue;
    device_.bindPipeline({.program = program.id, .layout = hudLayout(), .state = state_});
    device_.bindGeometry(batch.vertices_.id(), indices_.id());
    device_.bindTexture(program.glyphSlot, glyphs, kGlyphSampler);
    if (hasImage) device_.bindTexture(program.imageSlot, batch.images_[i], kHudImageSampler);
    device_.draw(i, 1);
    ++stats.draws;
    stats.triangles += batch.commands_[i].indexCount / 3;
  }
  device_.endPass();
}

}  // namespace tercet::detail
