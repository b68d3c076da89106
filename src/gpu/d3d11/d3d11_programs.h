#pragma once

#include <map>

#include "gpu/d3d11/d3d11_driver.h"
#include "gpu/d3d11/hlsl_program.h"
#include "gpu/d3d11/id_table.h"
#include "gpu/device.h"

namespace tercet::detail::gpu {

// The input assembler's streams.
inline constexpr UINT kVertexStream = 0, kInstanceStream = 1;

using Bytecode = std::vector<std::byte>;

// Its entry point is kHlslEntry.
Result<Bytecode> compileForDirect3D(ShaderStage stage, std::string_view source);

struct D3d11Layout {
  Com<ID3D11InputLayout> inputs{};
  Com<ID3D11Buffer> constants{};  // for kLayoutRegister
};

struct D3d11Program {
  std::array<Bytecode, kShaderStages> bytecode{};
  std::array<RegisterSlots, kShaderStages> slots{};
  Com<ID3D11VertexShader> vertex{};
  Com<ID3D11GeometryShader> geometry{};
  Com<ID3D11PixelShader> pixel{};
  std::map<std::uint32_t, D3d11Layout> layouts{};  // by VertexLayout::bits
};

class D3d11Programs {
 public:
  explicit D3d11Programs(const D3d11Driver& driver) : driver_(driver) {}

  Result<ProgramId> create(const ShaderCode& code);
  void destroy(ProgramId program) { programs_.remove(program); }
  const D3d11Program* find(ProgramId program) { return programs_.find(program); }

  void bind(ProgramId id, VertexLayout layout);

  // On a new driver.
  void restore();

 private:
  HRESULT makeShaders(D3d11Program& program) const;
  D3d11Layout makeLayout(const Bytecode& vertex, VertexLayout layout) const;

  const D3d11Driver& driver_;
  IdTable<ProgramId, D3d11Program> programs_;
};

}  // namespace tercet::detail::gpu
