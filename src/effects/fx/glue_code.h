// HLSL that the engine adds to a file's own.
#pragma once

#include <string>
#include <vector>

#include "effects/fx/compile_pass.h"
#include "effects/fx/values.h"

namespace tercet::detail::fx {

// The statics that Glue describes, as the first symbols of a program and in its outermost scope.
enum class GlueStatic : std::size_t {
  Position,  // the attributes come first, in the order of their locations
  Normal,
  Tangent,
  Uv0,
  Uv1,
  Color,
  DeformAddresses,
  Instance,
  VertexNumber,
  Clip,
  Output,
};
void declareGlueStatics(Program& program);
Value glueStatic(const Program& program, GlueStatic which);

// What Direct3D 9 does with no pixel shader, by default: the vertex colour times the first texture.
Entry stockPixelShader(Program& program, const PassCode& code);

// Reads a pass's glue into a copy of the file's Program, and lays out the uniforms as they are reached.
class GlueCode {
 public:
  GlueCode(Program& program, const Glue& glue);

  Value expression(const std::string& text);
  std::string procedure(const std::string& statements);  // a statement that runs them
  Value input(const std::string& semantic);

  // For a Gatherer: says how a variable gets its value.
  void prepare(std::size_t symbol);

  // After every stage has been gathered.
  void finish(CompiledPass& pass);

 private:
  Tokens tokensOf(const std::string& text);
  Value uniformAt(const Type& type, const std::string& first, std::uint32_t& next);
  std::uint32_t allocate(const Symbol& variable);
  std::size_t accessorOf(const Symbol& variable, const Value& element);

  Program& program_;
  const Glue& glue_;
  std::size_t constants_;  // the symbol of the block
  std::vector<bool> prepared_;
  std::vector<Uniform> uniforms_;
  std::uint32_t registers_ = 0;
};

}  // namespace tercet::detail::fx
