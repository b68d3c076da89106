#include "render/overlay/overlay_painter.h"

#include <numeric>

#include "effects/builtin_shaders.h"
#include "effects/shader_family.h"

namespace tercet::detail {
namespace {

// TercetFrame in overlay.hlsl.
struct OverlayConstants {
  Mat4 toClip;
  Vec4 tint;
};

constexpr float kHiddenOpacity = 0.12f;

// Depth is reversed, so this brings a line in front of the surface that it lies on.
constexpr float kLineDepthScale = 1.002f;

PipelineState overlayState(Comparison depthTest, bool encodeSrgb) {
  PipelineState state = pipelineStateOf(RenderState::AlphaBlend | RenderState::TwoSided);
  state.depth.test = depthTest;
  state.blend.encodeSrgb = encodeSrgb;
  return state;
}

VertexLayout overlayLayout(bool textured) {
  VertexLayout layout;
  layout.add(VertexAttribute::Position);
  layout.add(VertexAttribute::Color);
  if (textured) layout.add(VertexAttribute::Uv0);
  return layout;
}

Result<gpu::ProgramId> makeOverlayProgram(gpu::Device& device) {
  const auto shader = ShaderFamily("overlay", std::string(builtinShader("overlay.hlsl"))).shader(0);
  if (!shader) return shader.error();
  return device.createProgram(shader.value()->code);
}

}  // namespace

OverlayPainter::OverlayPainter(gpu::Device& device)
    : device_(device),
      vertices_(device, gpu::BufferUse::Vertices),
      indices_(device, gpu::BufferUse::Indices),
      instance_(device, gpu::BufferUse::Vertices),
      constants_(device, gpu::BufferUse::Constants) {}

OverlayPainter::~OverlayPainter() {
  if (program_ == gpu::ProgramId{}) return;
  device_.destroy(program_);
  device_.destroy(white_);
}

void OverlayPainter::prepare() {
  if (std::exchange(prepared_, true)) return;
  const Result<gpu::ProgramId> program = makeOverlayProgram(device_);
  if (!program) return warn("the debugger and labels cannot be drawn: " + program.error().message());
  program_ = program.value();
  white_ = device_.createTexture(Image{1, 1, {{255, 255, 255}}}, false);
  linear_ = device_.createState(overlayState(Comparison::Always, true));
  raw_ = device_.createState(overlayState(Comparison::Always, false));
  inFront_ = device_.createState(overlayState(Comparison::GreaterEqual, true));
  behind_ = device_.createState(overlayState(Comparison::Less, true));
  const std::uint32_t zero = 0;
  instance_.write(0, std::as_bytes(std::span(&zero, 1)));
}

void OverlayPainter::paint(const OverlayMesh& mesh, const gpu::Area& area) {
  if (program_ == gpu::ProgramId{} || mesh.indices.empty() || mesh.runs.empty()) return;
  vertices_.write(0, std::as_bytes(mesh.vertices));
  indices_.write(0, std::as_bytes(mesh.indices));
  commands_.clear();
  for (const OverlayMesh::Run& run : mesh.runs) commands_.push_back({run.indexCount, 1, run.firstIndex, 0, 0});

  const Mat4 toClip({2 / mesh.size.x, 0, 0, 0}, {0, -2 / mesh.size.y, 0, 0}, Vec4(0), {-1, 1, 0.5f, 1});
  beginPass(area, {.program = program_, .layout = overlayLayout(true), .state = mesh.linear ? linear_ : raw_}, toClip,
            1, mesh.texture);
  for (std::uint32_t i = 0; i < mesh.runs.size(); ++i) {
    device_.setScissor(mesh.runs[i].scissor);
    device_.draw(i, 1);
  }
  device_.endPass();
}

void OverlayPainter::paint(std::span<const LineVertex> lines, const View& view) {
  if (program_ == gpu::ProgramId{} || lines.empty()) return;
  if (counting_.size() < lines.size()) {
    counting_.resize(2 * lines.size());
    std::iota(counting_.begin(), counting_.end(), 0u);
  }
  vertices_.write(0, std::as_bytes(lines));
  indices_.write(0, std::as_bytes(std::span(counting_).first(lines.size())));
  commands_.assign(1, {static_cast<std::uint32_t>(lines.size()), 1, 0, 0, 0});

  Mat4 nearer(1);
  nearer[2][2] = kLineDepthScale;
  for (const bool hidden : {true, false}) {
    const gpu::Pipeline pipeline{.program = program_,
                                 .layout = overlayLayout(false),
                                 .topology = Topology::Lines,
                                 .state = hidden ? behind_ : inFront_};
    beginPass(view.area, pipeline, nearer * view.viewProjection, hidden ? kHiddenOpacity : 1, {});
    device_.draw(0, 1);
    device_.endPass();
  }
}

void OverlayPainter::beginPass(const gpu::Area& area, const gpu::Pipeline& pipeline, const Mat4& toClip, float opacity,
                               gpu::TextureId texture) {
  const OverlayConstants constants{toClip, {1, 1, 1, opacity}};
  constants_.write(0, std::as_bytes(std::span(&constants, 1)));
  device_.beginPass({.area = area, .clearDepth = false}, commands_);
  device_.bindInstances(instance_.id());
  device_.bindPipeline(pipeline);
  device_.bindGeometry(vertices_.id(), indices_.id());
  device_.bindConstants(kFrameConstantsSlot, constants_.id());
  device_.bindTexture(0, texture == gpu::TextureId{} ? white_ : texture,
                      {.mip = MipFilter::None, .addressU = Address::Clamp, .addressV = Address::Clamp});
}

}  // namespace tercet::detail
