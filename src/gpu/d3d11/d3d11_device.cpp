#include "gpu/d3d11/d3d11_device.h"

#include <algorithm>

#include "gpu/d3d11/d3d11_bindings.h"
#include "gpu/d3d11/d3d11_clearer.h"
#include "gpu/d3d11/d3d11_presenter.h"

namespace tercet::detail::gpu {
namespace {

D3D11_PRIMITIVE_TOPOLOGY nativeTopology(Topology topology) {
  return topology == Topology::Triangles ? D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST
         : topology == Topology::Lines   ? D3D11_PRIMITIVE_TOPOLOGY_LINELIST
                                         : D3D11_PRIMITIVE_TOPOLOGY_POINTLIST;
}

Color opaqueColor(Color color) {
  color.a = 1;
  return color;
}

class D3d11Device final : public Device {
 public:
  D3d11Device(D3d11Driver driver, D3d11Host host) : driver_(std::move(driver)), host_(std::move(host)) {}
  ~D3d11Device() override { presenter_.release(); }

  std::string name() const override {
    return "Direct3D 11 on " + (host_.trueAdapter.empty() ? driver_.adapter : host_.trueAdapter);
  }
  bool isSoftware() const override { return driver_.software || namesSoftwareDriver(host_.trueAdapter); }
  bool lost() const override { return driver_.removed(); }

  BufferId createBuffer(BufferUse use, std::size_t bytes) override { return buffers_.create(use, bytes); }
  void write(BufferId buffer, std::size_t offset, std::span<const std::byte> bytes) override {
    buffers_.write(buffer, offset, bytes);
  }
  void copy(BufferId from, BufferId to, std::size_t bytes) override { buffers_.copy(from, to, bytes); }
  void destroy(BufferId buffer) override {
    bindings_.unbind(buffer);
    buffers_.destroy(buffer);
  }

  using Device::createTexture;
  TextureId createTexture(const TextureDesc& desc) override { return textures_.create(desc); }
  void write(TextureId texture, int level, std::span<const Vec4> texels) override {
    textures_.write(texture, level, texels);
  }
  void write(TextureId texture, int level, std::span<const Pixel> texels) override {
    textures_.write(texture, level, texels);
  }
  void makeMipmaps(TextureId texture) override { textures_.makeMipmaps(texture); }
  void destroy(TextureId texture) override {
    bindings_.unbind(texture);
    textures_.destroy(texture);
  }

  Result<ProgramId> createProgram(const ShaderCode& code) override { return programs_.create(code); }
  void destroy(ProgramId program) override { programs_.destroy(program); }
  StateId createState(const PipelineState& state) override { return stateTable_.add(state); }

  void beginFrame(const FrameDesc& frame) override {
    if (driver_.removed()) recover();
    anisotropy_ = frame.anisotropy;
    pictureKind_ = {frame.width, frame.height, frame.samples, frame.srgb, stateTable_.usesStencil()};
    clearer_.clear(picture_.begin(driver_, pictureKind_), {0, 0, frame.width, frame.height},
                   opaqueColor(frame.background), true);
  }

  void beginPass(const PassDesc& pass, std::span<const DrawCommand> commands) override {
    pass_ = pass;
    pipeline_.reset();
    commands_.assign(commands.begin(), commands.end());
    const bool straight = textures_.isTarget(pass.target);
    if (straight) bindings_.unbind(pass_.target);
    bindings_.withdraw();

    outputs_ =
        pass.target == TextureId{} ? picture_.begin(driver_, pictureKind_) : textures_.beginDrawing(pass, pictureKind_);
    bindOutputs(true);
    setViewport(pass.area);
    setScissor(pass.area);
    clearer_.clear(outputs_, pass.area, pass.clearColor && !straight ? opaqueColor(*pass.clearColor) : pass.clearColor,
                   pass.clearDepth);
  }

  void endPass() override {
    driver_.context->OMSetRenderTargets(0, nullptr, nullptr);
    textures_.endDrawing(pass_);
  }

  void copy(TextureId from, const Area& area, TextureId to) override {
    textures_.copy(from == TextureId{} ? picture_.finish(driver_) : textures_.native(from), area, to, 0, 0);
  }

  void bindInstances(BufferId numbers) override { instanceNumbers_ = numbers; }
  void bindBuffer(std::uint32_t slot, BufferId structured) override { bindings_.bindBuffer(slot, structured); }
  void bindConstants(std::uint32_t slot, BufferId buffer) override { bindings_.bindConstants(slot, buffer); }
  void bindTexture(std::uint32_t slot, TextureId texture, const SamplerState& sampler) override {
    bindings_.bindTexture(slot, texture, sampler);
  }

  void bindPipeline(const Pipeline& pipeline) override {
    if (pipeline_ == pipeline) return;
    if (!pipeline_ || pipeline_->program != pipeline.program) bindings_.programChanged();
    programs_.bind(pipeline.program, pipeline.layout);
    states_.bind(pipeline, pass_, outputs_.multisampled);
    driver_.context->IASetPrimitiveTopology(nativeTopology(pipeline.topology));
    const bool encodes = stateTable_[StateTable::numberOf(pipeline)].blend.encodeSrgb;
    if (encodes != encodesSrgb_) bindOutputs(encodes);
    pipeline_ = pipeline;
  }

  void bindGeometry(BufferId vertices, BufferId indices) override {
    static_assert(kVertexStream == 0 && kInstanceStream == 1);
    ID3D11Buffer* const streams[] = {buffers_.native(vertices), buffers_.native(instanceNumbers_)};
    const UINT strides[] = {vertexBytes(pipeline_->layout), sizeof(std::uint32_t)}, offsets[] = {0, 0};
    driver_.context->IASetVertexBuffers(0, 2, streams, strides, offsets);
    driver_.context->IASetIndexBuffer(buffers_.native(indices), DXGI_FORMAT_R32_UINT, 0);
  }

  void setScissor(const Area& area) override {
    const auto within = [](std::int64_t value, int most) {
      return static_cast<LONG>(std::clamp<std::int64_t>(value, 0, most));
    };
    const D3D11_RECT rectangle{within(area.x, outputs_.width), within(area.y, outputs_.height),
                               within(std::int64_t{area.x} + std::max(area.width, 0), outputs_.width),
                               within(std::int64_t{area.y} + std::max(area.height, 0), outputs_.height)};
    driver_.context->RSSetScissorRects(1, &rectangle);
  }

  // There is no multi-draw, but each command is still all the instances of one part.
  void draw(std::uint32_t firstCommand, std::uint32_t count) override {
    const D3d11Program* program = programs_.find(pipeline_->program);
    if (!program) return;
    bindings_.send(*program, anisotropy_);
    for (const DrawCommand& command : std::span(commands_).subspan(firstCommand, count)) {
      if (command.instanceCount == 0) continue;
      driver_.context->DrawIndexedInstanced(command.indexCount, command.instanceCount, command.firstIndex,
                                            static_cast<INT>(command.firstVertex), command.firstInstance);
    }
  }

  void endFrame() override { presenter_.present(picture_.finish(driver_)); }
  Image readFrame() override { return picture_.read(driver_); }

 private:
  // Until there is a new driver, calls go on to the removed one, which ignores them.
  void recover() {
    presenter_.release();
    Result<D3d11Driver> opened = D3d11Driver::open();
    if (!std::exchange(warnedOfRemoval_, !opened)) warn("the Direct3D device was removed; making another");
    if (!opened) return;
    driver_ = std::move(opened).value();
    picture_ = {};
    states_.forget();
    clearer_.forget();
    buffers_.restore();
    textures_.restore();
    programs_.restore();
  }

  void bindOutputs(bool encodeSrgb) {
    encodesSrgb_ = encodeSrgb;
    driver_.context->OMSetRenderTargets(1, encodeSrgb ? &outputs_.color : &outputs_.rawColor, outputs_.depth);
  }

  void setViewport(const Area& area) const {
    const Vec4 pixels(area.x, area.y, area.width, area.height);
    const D3D11_VIEWPORT viewport{pixels.x, pixels.y, pixels.z, pixels.w, 0, 1};
    driver_.context->RSSetViewports(1, &viewport);
  }

  D3d11Driver driver_;
  D3d11Host host_;
  StateTable stateTable_;
  D3d11Buffers buffers_{driver_};
  D3d11Textures textures_{driver_};
  D3d11Programs programs_{driver_};
  D3d11States states_{driver_, stateTable_};
  D3d11Bindings bindings_{driver_, buffers_, textures_, states_};
  D3d11Clearer clearer_{driver_};
  D3d11Presenter presenter_{driver_, host_.window};
  D3d11Picture picture_;
  BufferId instanceNumbers_{};
  bool warnedOfRemoval_ = false;

  D3d11Picture::Kind pictureKind_;
  int anisotropy_ = 1;

  PassDesc pass_;
  D3d11Outputs outputs_;
  std::vector<DrawCommand> commands_;
  std::optional<Pipeline> pipeline_;
  bool encodesSrgb_ = true;
};

}  // namespace

Result<std::unique_ptr<Device>> makeD3d11Device(const D3d11Host& host) {
  Result<D3d11Driver> driver = D3d11Driver::open();
  if (!driver) return driver.error();
  return std::unique_ptr<Device>(std::make_unique<D3d11Device>(std::move(driver).value(), host));
}

}  // namespace tercet::detail::gpu
