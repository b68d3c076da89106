// The one interface to a graphics API, shaped after Direct3D 11: clip depth runs over 0..1, the first row of a
// picture or texture is its top, and an instance learns its number from a vertex stream. Depth is reversed.
#pragma once

#include <tercet/core/color.h>
#include <tercet/core/image.h>
#include <tercet/core/render_state.h>
#include <tercet/core/vertex_layout.h>

#include <array>
#include <optional>
#include <span>
#include <string>

#include "core/pipeline_state.h"
#include "core/shader_code.h"
#include "core/texture_levels.h"

namespace tercet::detail::gpu {

// 0 is never a valid one.
enum class BufferId : std::uint32_t {};
enum class TextureId : std::uint32_t {};
enum class ProgramId : std::uint32_t {};
enum class StateId : std::uint32_t {};

enum class BufferUse : std::uint8_t { Vertices, Indices, Constants, Structured };

// Vertices are interleaved floats, with the attributes in the order of VertexAttribute.
inline constexpr std::array<std::uint32_t, kVertexAttributes> kAttributeFloats{3, 3, 4, 2, 2, 4, 4};

inline std::uint32_t vertexBytes(VertexLayout layout) {
  std::uint32_t floats = 0;
  for (std::uint32_t i = 0; i < kVertexAttributes; ++i)
    floats += layout.has(static_cast<VertexAttribute>(i)) ? kAttributeFloats[i] : 0;
  return floats * 4;
}

// A device makes and keeps whatever state objects it needs for one of these.
struct Pipeline {
  ProgramId program{};
  VertexLayout layout{};
  RenderState states = RenderState::Opaque;
  Topology topology = Topology::Triangles;
  bool mirrored = false;  // front faces run clockwise
  StateId state{};        // unless 0, the device obeys this in place of `states`

  bool operator==(const Pipeline&) const = default;
};

// The layout that both APIs read from an indirect buffer. Indices have 32 bits.
struct DrawCommand {
  std::uint32_t indexCount, instanceCount, firstIndex, firstVertex, firstInstance;
};

struct FrameDesc {
  int width = 1, height = 1;
  int samples = 1;
  bool srgb = true;
  Color background{};
  int anisotropy = 1;
};

enum class TextureFormat : std::uint8_t {
  HalfColor,   // four 16-bit floats
  Depth,       // a 32-bit float; always a target
  Color,       // four bytes, read as they are
  SrgbColor,   // four bytes, read as linear light
  FloatColor,  // four 32-bit floats
};

struct TextureDesc {
  int width = 1, height = 1;
  int levels = 1;
  TextureFormat format = TextureFormat::HalfColor;
  TextureKind kind = TextureKind::Flat;
  int layers = 1;       // 6 for a cube; a volume's depth
  bool target = false;  // passes draw straight into its first level, with one sample; Flat only

  TextureSize sizeAt(int level) const { return TextureSize{width, height, layers}.atLevel(level, kind); }
  bool operator==(const TextureDesc&) const = default;
};

// In pixels from the top left corner.
struct Area {
  int x = 0, y = 0, width = 1, height = 1;

  bool operator==(const Area&) const = default;
};

// One camera's or light's draws. `target` is one of these:
//  - 0, for the picture.
//  - An sRGB image's texture. It is drawn like the picture, with depth and samples, and changes only as the pass ends.
//  - A Depth texture.
//  - A colour texture made as a `target`. It has no depth, so every depth test passes.
// The first two have a stencil from the first frame that begins after a state that uses one was created.
struct PassDesc {
  TextureId target{};
  Area area{};
  std::optional<Color> clearColor{};  // with an alpha of 1, except in a texture made as a `target`
  bool clearDepth = true;             // and the stencil, both to 0
  bool clampDepth = false;            // what is nearer than the near plane is drawn on it
  float slopeBias = 0;                // pushes depth away by this many pixels' worth of its slope
};

// Whether it is one of Mesa's, which draw on the processor.
inline bool namesSoftwareDriver(std::string_view name) {
  return name.find("llvmpipe") != std::string_view::npos || name.find("softpipe") != std::string_view::npos;
}

class Device {
 public:
  virtual ~Device() = default;

  // Such as "OpenGL 4.5 on llvmpipe".
  virtual std::string name() const = 0;
  virtual bool isSoftware() const = 0;

  // Whether the driver has been reset or removed. Every call is then still safe, but only a new device will draw.
  virtual bool lost() const = 0;

  virtual BufferId createBuffer(BufferUse use, std::size_t bytes) = 0;
  virtual void write(BufferId buffer, std::size_t offset, std::span<const std::byte> bytes) = 0;
  virtual void copy(BufferId from, BufferId to, std::size_t bytes) = 0;
  virtual void destroy(BufferId buffer) = 0;

  // With the image's own levels, or else with mipmaps. An image of another kind than `kind` gives its first layer: as
  // every face of a cube, as the only layer of an array or volume, or just its first row.
  TextureId createTexture(const Image& image, bool srgb, TextureKind kind = TextureKind::Flat);

  // Its texels are undefined until they are written or drawn.
  virtual TextureId createTexture(const TextureDesc& desc) = 0;

  // One whole level, layer by layer: floats for HalfColor and FloatColor, and bytes for Color and SrgbColor.
  virtual void write(TextureId texture, int level, std::span<const Vec4> texels) = 0;
  virtual void write(TextureId texture, int level, std::span<const Pixel> texels) = 0;

  // Between passes: fills a colour texture's other levels from its first.
  virtual void makeMipmaps(TextureId texture) = 0;
  virtual void destroy(TextureId texture) = 0;

  virtual Result<ProgramId> createProgram(const ShaderCode& code) = 0;
  virtual void destroy(ProgramId program) = 0;

  // Equal states get the same id, which lasts as long as the device.
  virtual StateId createState(const PipelineState& state) = 0;

  // Clears the picture.
  virtual void beginFrame(const FrameDesc& frame) = 0;

  // Takes all of the pass's commands. Constants, buffers and textures stay bound from the pass before, except that the
  // texture that it draws straight into is unbound; the pipeline, geometry and scissor do not.
  virtual void beginPass(const PassDesc& pass, std::span<const DrawCommand> commands) = 0;
  virtual void endPass() = 0;

  // Between passes: copies the bytes in an area of the picture so far (0), or of a texture, to the top left of another.
  // Both are Color or SrgbColor, in any mixture.
  virtual void copy(TextureId from, const Area& area, TextureId to) = 0;

  // `numbers` has one 32-bit value for each instance of each command.
  virtual void bindInstances(BufferId numbers) = 0;
  virtual void bindBuffer(std::uint32_t slot, BufferId structured) = 0;
  virtual void bindPipeline(const Pipeline& pipeline) = 0;

  // After the pipeline, whose layout the vertices have.
  virtual void bindGeometry(BufferId vertices, BufferId indices) = 0;
  virtual void bindConstants(std::uint32_t slot, BufferId buffer) = 0;
  virtual void bindTexture(std::uint32_t slot, TextureId texture, const SamplerState& sampler) = 0;

  // Draws touch only this area of the target, until the pass ends. It may be empty, or reach outside.
  virtual void setScissor(const Area& area) = 0;
  virtual void draw(std::uint32_t firstCommand, std::uint32_t count) = 0;

  // Shows the picture, if there is a window.
  virtual void endFrame() = 0;

  // The last frame's picture, opaque.
  virtual Image readFrame() = 0;
};

}  // namespace tercet::detail::gpu
