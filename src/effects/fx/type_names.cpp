#include "effects/fx/type_names.h"

#include <string>
#include <unordered_map>

#include "core/text.h"

namespace tercet::detail::fx {
namespace {

using TypeTable = std::unordered_map<std::string, Type>;

void addNumbers(TypeTable& types, const std::string& name, Base base) {
  types[name] = vectorOf(base);
  for (const char rows : {'1', '2', '3', '4'}) {
    types[name + rows] = vectorOf(base, rows - '0');
    for (const char columns : {'1', '2', '3', '4'})
      types[name + std::string{rows, 'x', columns}] = matrixOf(base, rows - '0', columns - '0');
  }
}

void addTextures(TypeTable& types) {
  using enum Dimension;
  const std::pair<const char*, Dimension> textures[] = {{"texture", Any},
                                                        {"texture1d", Line},
                                                        {"texture1darray", LineArray},
                                                        {"texture2d", Flat},
                                                        {"texture2darray", FlatArray},
                                                        {"texture3d", Volume},
                                                        {"texturecube", Cube},
                                                        {"texturecubearray", CubeArray},
                                                        {"texture2dms", Samples},
                                                        {"buffer", List}};
  for (const auto& [name, dimension] : textures)
    types[name] = {.base = Base::Texture, .columns = 4, .dimension = dimension};

  const std::pair<const char*, Dimension> samplers[] = {{"sampler", Any},      {"samplerstate", Any},
                                                        {"sampler1d", Line},   {"sampler2d", Flat},
                                                        {"sampler3d", Volume}, {"samplercube", Cube}};
  for (const auto& [name, dimension] : samplers) types[name] = {.base = Base::Sampler, .dimension = dimension};
  types["samplercomparisonstate"] = {.base = Base::Sampler, .element = Base::Bool};
}

TypeTable makeTypeTable() {
  TypeTable types{{"void", {}},
                  {"string", {.base = Base::String}},
                  {"vector", vectorOf(Base::Float, 4)},
                  {"matrix", matrixOf(Base::Float, 4, 4)},
                  {"structuredbuffer", {.base = Base::Buffer}},
                  {"pointstream", {.base = Base::Stream, .rows = 1}},
                  {"linestream", {.base = Base::Stream, .rows = 2}},
                  {"trianglestream", {.base = Base::Stream, .rows = 3}}};
  addNumbers(types, "bool", Base::Bool);
  for (const char* name : {"int", "min16int", "min12int"}) addNumbers(types, name, Base::Int);
  for (const char* name : {"uint", "dword", "min16uint"}) addNumbers(types, name, Base::Uint);
  for (const char* name : {"float", "half", "double", "min16float", "min10float"}) addNumbers(types, name, Base::Float);
  addTextures(types);
  for (const char* name : {"rwbuffer", "rwtexture1d", "rwtexture1darray", "rwtexture2d", "rwtexture2darray",
                           "rwtexture3d", "rwstructuredbuffer", "rwbyteaddressbuffer", "byteaddressbuffer",
                           "appendstructuredbuffer", "consumestructuredbuffer", "inputpatch", "outputpatch",
                           "texture2dmsarray", "rendertargetview", "depthstencilview"}) {
    types[name] = {.base = Base::Other};
  }
  return types;
}

}  // namespace

std::optional<Type> builtInType(std::string_view word) {
  static const TypeTable types = makeTypeTable();
  const auto found = types.find(folded(word));
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace tercet::detail::fx
