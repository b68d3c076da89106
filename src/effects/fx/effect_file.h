// An effect file as plain data.
#pragma once

#include <tercet/core/result.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/pipeline_state.h"
#include "effects/fx/type.h"

namespace tercet::detail::fx {

struct Place {
  std::string file{};
  int line = 0, column = 0;

  Error error(std::string cause) const { return {file, std::move(cause), line, column}; }
};

struct Annotation {
  std::string name{};
  Type type{};
  std::string text{};  // of a string
  Numbers numbers{};
};
using Annotations = std::vector<Annotation>;

// In any letter case; null if there is none.
const Annotation* findAnnotation(const Annotations& annotations, std::string_view name);

// A sampler_state or a SamplerState, with Direct3D's defaults for what it leaves out.
struct Sampler {
  std::optional<std::size_t> texture{};  // the variable in `Texture = <name>`
  std::uint32_t textureElement = 0;
  SamplerState states{};
  bool stated = false;  // it sets a filter or an address mode; if not, the application was meant to
  bool srgb = false;    // SRGBTexture
};

// A global that the application can set: numbers, a struct, a string, a texture or a sampler. What is static is not
// one, nor is a cbuffer or a resource whose name begins with "tercet", which the engine binds (kEngineResources).
struct Variable {
  std::string name{};
  Type type{};
  std::string semantic{};  // in capitals
  Annotations annotations{};
  Numbers value{};  // the default, or zeros
  bool hasDefault = false;
  std::string text{};               // of a string
  std::vector<Sampler> samplers{};  // one for each element
  std::optional<int> slot{};        // from register(s2) or register(t2)
  Place place{};
};

// In Direct3D's meaning, not the device's: a smaller depth is nearer, and a front face runs clockwise on the screen.
struct PassStates {
  PipelineState draw{.depth = {.test = Comparison::LessEqual}};
  bool frontCounterClockwise = false;  // already allowed for, in `draw` and in what the pixel shader is told

  // Which groups the pass sets, itself or by following another in its technique. The rest are Direct3D's defaults.
  bool setsBlend = false, setsDepthTest = false, setsDepthWrite = false, setsCull = false;

  Comparison alphaTest = Comparison::Always;
  float alphaReference = 0;  // from 0 to 1
  bool srgbWrite = false;    // SRGBWriteEnable
};

enum class Primitive : std::uint8_t { None, Point, Line, Triangle, LineAdjacent, TriangleAdjacent };

struct Pass {
  std::string name{};
  Annotations annotations{};
  PassStates states{};
  bool hasVertexShader = false;
  Primitive geometryInput = Primitive::None;  // None without a geometry shader
  int shaderModel = 5;                        // the highest major number of its profiles
  std::vector<std::size_t> variables{};       // those that its shaders reach, and their samplers' textures; ascending

  // Such as "TEXCOORD0": those of the vertex shader, or of the pixel shader if it is alone.
  std::vector<std::string> inputs{};
  Place place{};
};

struct Technique {
  std::string name{};  // unique: a later one that has none, or another's, gets its number, as in "#2"
  Annotations annotations{};
  std::vector<Pass> passes{};
  Place place{};
};

struct Program;

struct EffectFile {
  std::string name{};
  std::vector<Variable> variables{};

  // Those that can be drawn: at least one. vertexMain and pixelMain make one if the file declares none.
  std::vector<Technique> techniques{};
  std::vector<Error> warnings{};  // among them each technique that is left out, with the feature that it needs

  // These are of the code that the preprocessor kept, and not of comments.
  bool declaresTechniques = false;
  bool callsColorToBytes = false;  // D3DCOLORtoUBYTE4()

  std::shared_ptr<const Program> program{};  // for compilePass()
};

// A file's name and its text, as decodeText() gives it.
struct SourceText {
  std::string name{}, text{};
};

struct ReadOptions {
  std::vector<std::filesystem::path> includeFolders{};        // after that of the including file
  std::vector<std::pair<std::string, std::string>> macros{};  // names and values

  // The text of an include that no folder has, or nothing. It is kept, for the prelude of compilePass().
  std::function<std::optional<std::string>(std::string_view name)> builtIn{};

  // If set, it stands in for readInclude(), so that a file can be read again with no disk.
  std::function<Result<SourceText>(const std::string& includer, const std::string& written)> include{};
};

// Looks beside `includer`, then in `folders`, in any letter case and with either slash.
Result<SourceText> readInclude(const std::string& includer, const std::string& written,
                               const std::vector<std::filesystem::path>& folders);

// What reading touched, which is filled in when it fails too.
struct FilesRead {
  std::vector<std::string> files{};     // includes, by SourceText::name
  std::vector<std::string> builtIns{};  // in lower case
};

// Any thread may call it.
Result<EffectFile> readEffect(const SourceText& source, const ReadOptions& options, FilesRead* read = nullptr);

}  // namespace tercet::detail::fx
