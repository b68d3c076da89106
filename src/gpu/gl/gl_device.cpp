#include "gpu/gl/gl_device.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "gpu/gl/gl_program.h"
#include "gpu/gl/gl_samplers.h"
#include "gpu/gl/gl_state.h"
#include "gpu/gl/gl_textures.h"
#include "gpu/gl/gl_uploader.h"

namespace tercet::detail::gpu {
namespace {

// Ids are OpenGL's own names.
template <class Id>
GLuint gl(Id id) {
  return static_cast<GLuint>(id);
}

std::string driverName() {
  const int version = epoxy_gl_version();
  const auto* renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return fmt::format("OpenGL {}.{} on {}", version / 10, version % 10, renderer ? renderer : "an unknown driver");
}

void clear(const std::optional<Color>& color, bool keepAlpha, bool depth) {
  if (color) glClearColor(color->r, color->g, color->b, keepAlpha ? color->a : 1);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDepthMask(GL_TRUE);
  glStencilMask(255);
  glClearDepth(0);
  if (color || depth)
    glClear((color ? GL_COLOR_BUFFER_BIT : 0) | (depth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : 0));
}

class GlDevice final : public Device {
 public:
  explicit GlDevice(GlContext& context) : context_(context), name_(driverName()) {
    glCreateBuffers(1, &commands_);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands_);
  }
  ~GlDevice() override { glDeleteBuffers(1, &commands_); }

  bool ready() const { return uploader_.ready(); }

  std::string name() const override { return name_; }
  bool isSoftware() const override { return namesSoftwareDriver(name_); }
  bool lost() const override { return lost_; }

  BufferId createBuffer(BufferUse use, std::size_t bytes) override {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    if (use == BufferUse::Structured) {
      // Unless the target tells it the use, llvmpipe lets a write overtake the pixels that have yet to read the buffer.
      glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
      glBufferStorage(GL_SHADER_STORAGE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, 0);
    } else {
      glNamedBufferStorage(buffer, static_cast<GLsizeiptr>(bytes), nullptr, 0);
    }
    return BufferId{buffer};
  }
  void write(BufferId buffer, std::size_t offset, std::span<const std::byte> bytes) override {
    uploader_.write(gl(buffer), offset, bytes);
  }
  void copy(BufferId from, BufferId to, std::size_t bytes) override {
    glCopyNamedBufferSubData(gl(from), gl(to), 0, 0, static_cast<GLsizeiptr>(bytes));
  }
  void destroy(BufferId buffer) override {
    const GLuint name = gl(buffer);
    glDeleteBuffers(1, &name);
  }

  using Device::createTexture;
  TextureId createTexture(const TextureDesc& desc) override { return TextureId{textures_.create(desc)}; }
  void write(TextureId texture, int level, std::span<const Vec4> texels) override {
    textures_.write(gl(texture), level, GL_FLOAT, texels.data(), texels.size());
  }
  void write(TextureId texture, int level, std::span<const Pixel> texels) override {
    textures_.write(gl(texture), level, GL_UNSIGNED_BYTE, texels.data(), texels.size());
  }
  void makeMipmaps(TextureId texture) override { glGenerateTextureMipmap(gl(texture)); }
  void destroy(TextureId texture) override { textures_.destroy(gl(texture)); }

  Result<ProgramId> createProgram(const ShaderCode& code) override {
    const Result<GLuint> program = linkGlProgram(code);
    if (!program) return program.error();
    return ProgramId{program.value()};
  }
  void destroy(ProgramId program) override { glDeleteProgram(gl(program)); }

  StateId createState(const PipelineState& state) override { return states_.add(state); }

  void beginFrame(const FrameDesc& frame) override {
    picture_ = {frame.width, frame.height, frame.samples, frame.srgb, states_.usesStencil()};
    samplers_.setAnisotropy(frame.anisotropy);
    target_.bind(picture_);
    clear(frame.background, false, true);
  }

  void beginPass(const PassDesc& pass, std::span<const DrawCommand> commands) override {
    pass_ = pass;
    pass.target == TextureId{} ? target_.bind(picture_) : textures_.beginDrawing(pass, picture_);
    state_.beginPass(pass);
    setScissor(pass.area);
    clear(pass.clearColor, textures_.isTarget(gl(pass.target)), pass.clearDepth);
    glDisable(GL_SCISSOR_TEST);
    if (commands.size_bytes() > commandBytes_) {
      commandBytes_ = 2 * commands.size_bytes();
      glNamedBufferData(commands_, static_cast<GLsizeiptr>(commandBytes_), nullptr, GL_DYNAMIC_COPY);
    }
    uploader_.write(commands_, 0, std::as_bytes(commands));
  }

  void endPass() override {
    glDisable(GL_SCISSOR_TEST);
    if (pass_.target != TextureId{}) textures_.endDrawing(pass_);
  }

  void copy(TextureId from, const Area& area, TextureId to) override {
    if (from == TextureId{}) {
      target_.bind(picture_);
      target_.end();
      target_.copyTo(gl(to), area, 0, 0);
    } else {
      glCopyImageSubData(gl(from), GL_TEXTURE_2D, 0, area.x, area.y, 0, gl(to), GL_TEXTURE_2D, 0, 0, 0, 0, area.width,
                         area.height, 1);
    }
  }

  void bindInstances(BufferId numbers) override { instanceNumbers_ = gl(numbers); }
  void bindBuffer(std::uint32_t slot, BufferId structured) override {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, gl(structured));
  }
  void bindPipeline(const Pipeline& pipeline) override { state_.bind(pipeline); }
  void bindGeometry(BufferId vertices, BufferId indices) override {
    state_.bindGeometry(gl(vertices), gl(indices), instanceNumbers_);
  }
  void bindConstants(std::uint32_t slot, BufferId buffer) override {
    glBindBufferBase(GL_UNIFORM_BUFFER, slot, gl(buffer));
  }
  void bindTexture(std::uint32_t slot, TextureId texture, const SamplerState& sampler) override {
    textures_.bind(slot, gl(texture));
    glBindSampler(slot, samplers_.get(sampler));
  }
  void setScissor(const Area& area) override {
    glEnable(GL_SCISSOR_TEST);
    glScissor(area.x, area.y, std::max(area.width, 0), std::max(area.height, 0));
  }

  void draw(std::uint32_t firstCommand, std::uint32_t count) override {
    // OpenGL takes the offset into the indirect buffer as a pointer.
    const auto* offset = std::bit_cast<const void*>(std::uintptr_t{firstCommand} * sizeof(DrawCommand));
    glMultiDrawElementsIndirect(state_.primitive(), GL_UNSIGNED_INT, offset, static_cast<GLsizei>(count), 0);
  }

  void endFrame() override {
    target_.bind(picture_);
    target_.end();
    if (context_.hasWindow()) target_.copyToWindow();
    context_.swapBuffers();
    if (lost_ || glGetGraphicsResetStatus() == GL_NO_ERROR) return;
    lost_ = true;
    warn("the OpenGL driver was reset; nothing more can be drawn until the program starts again");
  }

  Image readFrame() override { return target_.read(); }

 private:
  GlContext& context_;
  std::string name_;
  StateTable states_;
  GlState state_{states_};
  GlSamplers samplers_;
  GlTarget target_;
  GlTextures textures_;
  GlTarget::Kind picture_;
  PassDesc pass_;
  GlUploader uploader_;
  GLuint commands_ = 0, instanceNumbers_ = 0;
  std::size_t commandBytes_ = 0;
  bool lost_ = false;
};

}  // namespace

Result<std::unique_ptr<Device>> makeGlDevice(GlContext& context) {
  if (epoxy_gl_version() < 45)
    return Error{.cause = fmt::format("the driver offers only {}. {}", driverName(), kGlDriverAdvice)};
  auto device = std::make_unique<GlDevice>(context);
  if (!device->ready()) return Error{.cause = device->name() + " is out of memory"};
  return std::unique_ptr<Device>(std::move(device));
}

}  // namespace tercet::detail::gpu
