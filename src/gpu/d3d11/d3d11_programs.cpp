#include "gpu/d3d11/d3d11_programs.h"

#include <d3dcompiler.h>
#include <fmt/core.h>

namespace tercet::detail::gpu {
namespace {

// The log may begin with warnings, and its positions are in text that the user has never seen.
std::string firstErrorIn(ID3DBlob* log) {
  if (!log) return "it gave no reason";
  const std::string_view text(static_cast<const char*>(log->GetBufferPointer()), log->GetBufferSize());
  std::size_t start = std::min(text.find("error X"), text.find(": E5"));
  start = start == std::string_view::npos ? 0 : text.find_first_not_of(": ", start);
  return std::string(text.substr(start, text.find_first_of(std::string_view("\n\0", 2), start) - start));
}

}  // namespace

Result<Bytecode> compileForDirect3D(ShaderStage stage, std::string_view source) {
  constexpr const char* kProfiles[] = {"vs_5_0", "gs_5_0", "ps_5_0"};
  constexpr const char* kNames[] = {"vertex", "geometry", "pixel"};
  const auto index = static_cast<std::size_t>(stage);
  Com<ID3DBlob> code, log;
  if (FAILED(D3DCompile(source.data(), source.size(), "shader", nullptr, nullptr, kHlslEntry, kProfiles[index], 0, 0,
                        code.put(), log.put()))) {
    return Error{.cause = fmt::format("has a {} shader that Direct3D's compiler refuses: {}", kNames[index],
                                      firstErrorIn(log.get()))};
  }
  const auto* bytes = static_cast<const std::byte*>(code->GetBufferPointer());
  return Bytecode(bytes, bytes + code->GetBufferSize());
}

Result<ProgramId> D3d11Programs::create(const ShaderCode& code) {
  const Result<HlslProgram> hlsl = translateToHlsl(code);
  if (!hlsl) return hlsl.error();
  D3d11Program program;
  for (std::size_t i = 0; i < kShaderStages; ++i) {
    const HlslStage& stage = hlsl.value()[i];
    if (stage.source.empty()) continue;
    Result<Bytecode> compiled = compileForDirect3D(static_cast<ShaderStage>(i), stage.source);
    if (!compiled) return compiled.error();
    program.bytecode[i] = std::move(compiled).value();
    program.slots[i] = stage.slots;
  }
  if (const HRESULT result = makeShaders(program); FAILED(result) && !driver_.removed()) {
    return Error{
        .cause = fmt::format("was refused by the Direct3D driver (error {:08x})", static_cast<std::uint32_t>(result))};
  }
  return programs_.add(std::move(program));
}

void D3d11Programs::bind(ProgramId id, VertexLayout layout) {
  D3d11Program* program = programs_.find(id);
  if (!program) return;
  const auto [found, isNew] = program->layouts.try_emplace(layout.bits);
  if (isNew) found->second = makeLayout(program->bytecode[0], layout);
  ID3D11Buffer* const constants = found->second.constants.get();
  ID3D11DeviceContext& context = *driver_.context.get();
  context.IASetInputLayout(found->second.inputs.get());
  context.VSSetConstantBuffers(kLayoutRegister, 1, &constants);
  context.VSSetShader(program->vertex.get(), nullptr, 0);
  context.GSSetShader(program->geometry.get(), nullptr, 0);
  context.PSSetShader(program->pixel.get(), nullptr, 0);
}

void D3d11Programs::restore() {
  programs_.forEach([this](D3d11Program& program) {
    program.layouts.clear();
    driver_.check(makeShaders(program), "a shader");
  });
}

HRESULT D3d11Programs::makeShaders(D3d11Program& program) const {
  const auto& [vertex, geometry, pixel] = program.bytecode;
  HRESULT result = driver_.device->CreateVertexShader(vertex.data(), vertex.size(), nullptr, program.vertex.put());
  if (SUCCEEDED(result) && !geometry.empty())
    result = driver_.device->CreateGeometryShader(geometry.data(), geometry.size(), nullptr, program.geometry.put());
  if (SUCCEEDED(result) && !pixel.empty())
    result = driver_.device->CreatePixelShader(pixel.data(), pixel.size(), nullptr, program.pixel.put());
  return result;
}

// Every input needs an element, so one that the mesh lacks reads the vertex's first float, which the shader ignores.
D3d11Layout D3d11Programs::makeLayout(const Bytecode& vertex, VertexLayout layout) const {
  constexpr DXGI_FORMAT kFloats[] = {DXGI_FORMAT_R32_FLOAT, DXGI_FORMAT_R32G32_FLOAT, DXGI_FORMAT_R32G32B32_FLOAT,
                                     DXGI_FORMAT_R32G32B32A32_FLOAT};
  std::array<D3D11_INPUT_ELEMENT_DESC, kVertexAttributes + 1> elements{};
  UINT offset = 0;
  for (UINT location = 0; location < kVertexAttributes; ++location) {
    elements[location] = {"TEXCOORD", location, kFloats[0], kVertexStream, 0, D3D11_INPUT_PER_VERTEX_DATA, 0};
    if (!layout.has(static_cast<VertexAttribute>(location))) continue;
    elements[location].Format = kFloats[kAttributeFloats[location] - 1];
    elements[location].AlignedByteOffset = std::exchange(offset, offset + 4 * kAttributeFloats[location]);
  }
  elements.back() = {
      "TEXCOORD", kInstanceLocation, DXGI_FORMAT_R32_UINT, kInstanceStream, 0, D3D11_INPUT_PER_INSTANCE_DATA, 1};

  const std::uint32_t bits[4] = {layout.bits};
  const D3D11_BUFFER_DESC constants{sizeof bits, D3D11_USAGE_IMMUTABLE, D3D11_BIND_CONSTANT_BUFFER, 0, 0, 0};
  const D3D11_SUBRESOURCE_DATA contents{bits, 0, 0};
  D3d11Layout made;
  HRESULT result = driver_.device->CreateBuffer(&constants, &contents, made.constants.put());
  if (SUCCEEDED(result)) {
    result = driver_.device->CreateInputLayout(elements.data(), kVertexAttributes + 1, vertex.data(), vertex.size(),
                                               made.inputs.put());
  }
  driver_.check(result, "a vertex layout");
  return made;
}

}  // namespace tercet::detail::gpu
