#include "gpu/d3d11/d3d11_clearer.h"

namespace tercet::detail::gpu {
namespace {

constexpr UINT kClearColorRegister = 13;
static_assert(kClearColorRegister > kLayoutRegister);

constexpr std::string_view kClearVertex = R"(
float4 tercetMain(uint corner : SV_VertexID) : SV_Position {
  return float4(corner == 2 ? 3 : -1, corner == 1 ? 3 : -1, 0, 1);
})";

constexpr std::string_view kClearPixel = R"(
cbuffer Clear : register(b13) { float4 color; };
float4 tercetMain() : SV_Target {
  return color;
})";

}  // namespace

void D3d11Clearer::clear(const D3d11Outputs& outputs, const Area& area, const std::optional<Color>& color, bool depth) {
  const Color fill = color.value_or(Color{});
  const float channels[] = {fill.r, fill.g, fill.b, fill.a};
  if (!color && !depth) return;
  if (area != Area{0, 0, outputs.width, outputs.height}) return drawOver(color ? channels : nullptr, depth);
  if (outputs.color && color) driver_.context->ClearRenderTargetView(outputs.color, channels);
  if (outputs.depth && depth)
    driver_.context->ClearDepthStencilView(outputs.depth, D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 0, 0);
}

D3d11Clearer::Parts D3d11Clearer::makeParts() const {
  Parts parts;
  ID3D11Device& device = *driver_.device.get();
  const Bytecode vertex = compileForDirect3D(ShaderStage::Vertex, kClearVertex).value();
  const Bytecode pixel = compileForDirect3D(ShaderStage::Pixel, kClearPixel).value();
  device.CreateVertexShader(vertex.data(), vertex.size(), nullptr, parts.vertex.put());
  device.CreatePixelShader(pixel.data(), pixel.size(), nullptr, parts.pixel.put());

  const D3D11_BUFFER_DESC color{4 * sizeof(float), D3D11_USAGE_DEFAULT, D3D11_BIND_CONSTANT_BUFFER, 0, 0, 0};
  device.CreateBuffer(&color, nullptr, parts.color.put());

  constexpr D3D11_DEPTH_STENCILOP_DESC kZero{D3D11_STENCIL_OP_ZERO, D3D11_STENCIL_OP_ZERO, D3D11_STENCIL_OP_ZERO,
                                             D3D11_COMPARISON_ALWAYS};
  D3D11_DEPTH_STENCIL_DESC depth{TRUE, D3D11_DEPTH_WRITE_MASK_ALL, D3D11_COMPARISON_ALWAYS, TRUE, 255, 255, kZero,
                                 kZero};
  device.CreateDepthStencilState(&depth, parts.clearDepth.put());
  depth.DepthEnable = depth.StencilEnable = FALSE;
  device.CreateDepthStencilState(&depth, parts.keepDepth.put());
  return parts;
}

// One clockwise triangle, which the default rasterizer state keeps, covers the viewport.
void D3d11Clearer::drawOver(const float* color, bool depth) {
  if (!parts_) parts_ = makeParts();
  ID3D11DeviceContext& context = *driver_.context.get();
  ID3D11Buffer* constants = parts_->color.get();
  if (color && constants) context.UpdateSubresource(constants, 0, nullptr, color, 0, 0);
  context.PSSetConstantBuffers(kClearColorRegister, 1, &constants);
  context.IASetInputLayout(nullptr);
  context.IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
  context.VSSetShader(parts_->vertex.get(), nullptr, 0);
  context.GSSetShader(nullptr, nullptr, 0);
  context.PSSetShader(color ? parts_->pixel.get() : nullptr, nullptr, 0);
  context.RSSetState(nullptr);
  context.OMSetBlendState(nullptr, nullptr, ~0u);
  context.OMSetDepthStencilState((depth ? parts_->clearDepth : parts_->keepDepth).get(), 0);
  context.Draw(3, 0);
}

}  // namespace tercet::detail::gpu
