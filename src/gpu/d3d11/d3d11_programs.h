#pragma once

#include <map>

#include "gpu/d3d11/d3d11_driver.h"
#include "gpu/d3d11/hlsl_program.h"
#include "gpu/d3d11/id_table.h"
#include "gpu/device.h"

namespace tercet::detail::gpu {

// The input assembler's streams.
inline constexpr UINT kVertexStream = 0, kAbsentStream = 1, kInstanceStream = 2;

// What the attributes that a mesh lacks are read from: zero, but white for its colour.
inline constexpr float kAbsentAttributes[] = {0, 0, 0, 0, 1, 1, 1, 1};

using Bytecode = std::vector<std::byte>;

// Its entry point is kHlslEntry.
Result<Bytecode> compileForDirect3D(ShaderStage stage, std::string_view source);

struct D3d11Program {
  std::array<Bytecode, kShaderStages> bytecode{};
  std::array<RegisterSlots, kShaderStages> slots{};
  Com<ID3D11VertexShader> vertex{};
  Com<ID3D11GeometryShader> geometry{};
  Com<ID3D11PixelShader> pixel{};
  std::map<std::uint32_t, Com<ID3D11InputLayout>> layouts{};  // by VertexLayout::bits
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
  ID3D11InputLayout* inputLayout(D3d11Program& program, VertexLayout layout) const;

  const D3d11Driver& driver_;
  IdTable<ProgramId, D3d11Program> programs_;
};

}  // namespace tercet::detail::gpu
