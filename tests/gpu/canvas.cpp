#include "gpu/canvas.h"

#include <fmt/core.h>

#include "platform/display.h"

namespace tercet::test {
namespace {

struct QuadVertex {
  Vec3 position;
  Vec2 uv;
  Vec4 color;
};

std::unique_ptr<Display>& sharedDisplay() {
  static std::unique_ptr<Display> display;
  return display;
}

void addCorners(const Quad& quad, std::vector<QuadVertex>& vertices) {
  const Vec2 corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
  for (const Vec2 corner : corners) {
    const Vec2 uv = quad.clockwise ? Vec2(corner.y, corner.x) : corner;
    const Vec2 pixel = Vec2(quad.area.x, quad.area.y) + uv * Vec2(quad.area.width, quad.area.height);
    const Vec2 clip = (pixel * (2.0f / kCanvasSize) - 1.0f) * Vec2(1, -1);
    vertices.push_back({Vec3(clip, quad.depth + uv.x * quad.depthRise), uv, quad.color});
  }
}

}  // namespace

Device& Canvas::device() { return sharedDisplay()->device(); }

void Canvas::TearDownTestSuite() { sharedDisplay().reset(); }

void Canvas::SetUp() {
  if (sharedDisplay()) return;
  Result<std::unique_ptr<Display>> opened = openDisplay({.headless = true});
  ASSERT_TRUE(opened) << opened.error().message();
  sharedDisplay() = std::move(opened).value();
}

void Canvas::TearDown() {
  for (const BufferId id : buffers_) device().destroy(id);
  for (const TextureId id : textures_) device().destroy(id);
  for (const auto& [text, id] : programs_) device().destroy(id);
}

ProgramId Canvas::program(const TestShaders& shaders) {
  ProgramId& id = programs_[shaders.vertex + shaders.geometry + shaders.pixel];
  if (id == ProgramId{}) id = device().createProgram(compileTestShaders(shaders)).value();
  return id;
}

TextureId Canvas::texture(const TextureDesc& desc) { return textures_.emplace_back(device().createTexture(desc)); }

TextureId Canvas::texture(const Image& image, bool srgb, TextureKind kind) {
  return textures_.emplace_back(device().createTexture(image, srgb, kind));
}

void Canvas::begin() { device().beginFrame(frame_); }

void Canvas::pass(const PassDesc& desc, const std::vector<Quad>& quads) {
  std::vector<QuadVertex> vertices;
  std::vector<DrawCommand> commands;
  commands.reserve(quads.size());
  for (const Quad& quad : quads) {
    commands.push_back({6, 1, 0, static_cast<std::uint32_t>(vertices.size()), 0});
    addCorners(quad, vertices);
  }
  vertices.emplace_back();  // no buffer is empty
  VertexLayout layout;
  for (const auto attribute : {VertexAttribute::Position, VertexAttribute::Uv0, VertexAttribute::Color})
    layout.add(attribute);
  const BufferId corners = buffer(BufferUse::Vertices, vertices);
  const BufferId indices = buffer<std::uint32_t>(BufferUse::Indices, {0, 1, 2, 0, 2, 3});
  const BufferId numbers = buffer<std::uint32_t>(BufferUse::Vertices, {0});

  device().beginPass(desc, commands);
  device().bindInstances(numbers);
  for (std::uint32_t i = 0; i < quads.size(); ++i) {
    const Quad& quad = quads[i];
    device().bindPipeline({.program = quad.program != ProgramId{} ? quad.program : program({}),
                           .layout = layout,
                           .mirrored = quad.mirrored,
                           .state = device().createState(quad.state)});
    device().bindGeometry(corners, indices);
    if (quad.before) quad.before();
    device().draw(i, 1);
  }
  device().endPass();
}

void Canvas::end() {
  device().endFrame();
  picture_ = device().readFrame();
}

Vec4 Canvas::draw(const std::vector<Quad>& quads) {
  for (const Quad& quad : quads) device().createState(quad.state);
  begin();
  pass({.area = kWholeCanvas}, quads);
  end();
  return at(kCanvasSize / 2, kCanvasSize / 2);
}

Vec4 Canvas::read(TextureId id, const SamplerState& sampler, Vec4 at, const std::string& type,
                  const std::string& expression) {
  const std::string pixel =
      fmt::format("{} t : register(t0); {} s : register(s0); float4 main(Corner c) : SV_Target {{ return {}; }}", type,
                  sampler.compares ? "SamplerComparisonState" : "SamplerState", expression);
  return draw({{.color = at, .program = program({pixel}), .before = [&] { device().bindTexture(0, id, sampler); }}});
}

Vec4 Canvas::at(int x, int y) const {
  const Pixel pixel = picture_.at(x, y);
  return Vec4(pixel.r, pixel.g, pixel.b, pixel.a) / 255.0f;
}

int Canvas::count(Vec4 color) const {
  int found = 0;
  for (int i = 0; i < kCanvasSize * kCanvasSize; ++i)
    found += testing::Value(at(i % kCanvasSize, i / kCanvasSize), Shows(color)) ? 1 : 0;
  return found;
}

}  // namespace tercet::test
