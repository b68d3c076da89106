#include "fx_language/effect_canvas.h"

#include "platform/display.h"

namespace tercet::test {

using namespace detail;
using namespace detail::gpu;

namespace {

std::unique_ptr<Display>& effectDisplay() {
  static std::unique_ptr<Display> display;
  return display;
}

Device& effectDevice() {
  if (!effectDisplay()) effectDisplay() = openDisplay({.headless = true}).value();
  return effectDisplay()->device();
}

// Position and texture coordinates, counter-clockwise.
constexpr float kCorners[] = {-1, 1, 0.25f, 0, 0, -1, -1, 0.25f, 0, 1, 1, -1, 0.25f, 1, 1, 1, 1, 0.25f, 1, 0};
constexpr std::uint32_t kIndices[] = {0, 1, 2, 0, 2, 3}, kInstances[] = {7};
constexpr DrawCommand kQuad[] = {{6, 1, 0, 0, 0}};

}  // namespace

void EffectCanvas::TearDownTestSuite() { effectDisplay().reset(); }

BufferId EffectCanvas::buffer(BufferUse use, std::span<const std::byte> bytes) {
  effectDevice().write(buffers_.emplace_back(effectDevice().createBuffer(use, bytes.size())), 0, bytes);
  return buffers_.back();
}

void EffectCanvas::bindVariables(const fx::EffectFile& file) {
  std::vector<std::byte> constants(pass_.constantBytes + fx::kRegisterBytes);
  for (const fx::Uniform& uniform : pass_.uniforms) {
    const fx::Variable& variable = file.variables[uniform.variable];
    fx::writeNumbers(variable.type, values_.contains(variable.name) ? values_[variable.name] : variable.value,
                     std::span(constants).subspan(uniform.offset));
  }
  effectDevice().bindConstants(kMaterialConstantsSlot, buffer(BufferUse::Constants, constants));

  for (std::uint32_t i = 0; i < pass_.textures.size(); ++i) {
    const fx::TextureSlot& slot = pass_.textures[i];
    const fx::Variable& named = file.variables[slot.texture.value_or(slot.sampler.value_or(0))];
    const std::string element =
        named.type.isArray() ? std::to_string(slot.texture ? slot.textureElement : slot.samplerElement) : "";
    SamplerState states =
        slot.sampler ? file.variables[*slot.sampler].samplers[slot.samplerElement].states : SamplerState();
    states.minify = states.magnify = Filter::Point;
    states.mip = MipFilter::None;
    effectDevice().bindTexture(
        i, textures_.emplace_back(effectDevice().createTexture(images_.at(named.name + element), false, slot.kind)),
        states);
  }
}

void EffectCanvas::draw(const std::string& text, const fx::Glue& glue) {
  Device& device = effectDevice();
  picture_ = {kEffectCanvasSize, kEffectCanvasSize, std::vector<Pixel>(kEffectCanvasSize * kEffectCanvasSize)};
  const Result<fx::EffectFile> file = readText(text);
  ASSERT_TRUE(file) << file.error().message();
  Result<fx::CompiledPass> compiled = fx::compilePass(file.value(), 0, 0, glue);
  ASSERT_TRUE(compiled) << compiled.error().message();
  pass_ = std::move(compiled).value();
  const Result<ProgramId> program = device.createProgram(pass_.code);
  ASSERT_TRUE(program) << program.error().message();

  VertexLayout layout;
  layout.add(VertexAttribute::Position);
  layout.add(VertexAttribute::Uv0);
  const StateId state = device.createState({.depth = {.test = Comparison::Always}, .cull = Cull::None});
  const BufferId corners = buffer(BufferUse::Vertices, std::as_bytes(std::span(kCorners)));
  const BufferId indices = buffer(BufferUse::Indices, std::as_bytes(std::span(kIndices)));
  const BufferId instances = buffer(BufferUse::Vertices, std::as_bytes(std::span(kInstances)));
  device.beginFrame({.width = kEffectCanvasSize, .height = kEffectCanvasSize, .srgb = false, .background = {0, 0, 0}});
  bindVariables(file.value());
  device.beginPass({.area = {0, 0, kEffectCanvasSize, kEffectCanvasSize}}, kQuad);
  device.bindInstances(instances);
  device.bindPipeline({.program = program.value(), .layout = layout, .state = state});
  device.bindGeometry(corners, indices);
  device.draw(0, 1);
  device.endPass();
  device.endFrame();
  picture_ = device.readFrame();

  device.destroy(program.value());
  for (const BufferId id : std::exchange(buffers_, {})) device.destroy(id);
  for (const TextureId id : std::exchange(textures_, {})) device.destroy(id);
}

std::uint32_t EffectCanvas::at(int x, int y) const {
  const Pixel pixel = picture_.at(x, y);
  return std::uint32_t{pixel.r} << 16 | std::uint32_t{pixel.g} << 8 | pixel.b;
}

}  // namespace tercet::test
