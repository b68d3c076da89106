#include "effects/fx/effect_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "effects/fx/gatherer.h"
#include "effects/fx/glue_code.h"
#include "effects/fx/parser.h"
#include "effects/fx/preprocessor.h"
#include "effects/fx/signature.h"

namespace tercet::detail::fx {
namespace {

constexpr std::size_t kMaxFileWarnings = 200;

// Turns drafts into techniques, by following what their shaders reach.
class TechniqueChecker {
 public:
  TechniqueChecker(Program& program, EffectFile& file) : program_(program), file_(file) {}

  void add(TechniqueDraft draft) {
    Technique& technique = draft.technique;
    try {
      for (std::size_t i = 0; i < draft.passes.size() && !draft.lacking; ++i)
        describe(technique.passes[i], draft.passes[i]);
    } catch (const Failure& failure) {
      if (!failure.lacking) throw;
      draft.lacking = failure;
    }
    if (draft.lacking) {
      if (!firstLack_) firstLack_ = draft.lacking;
      return warn({draft.lacking->spot,
                   fmt::format(R"(the technique "{}" is left out: {})", technique.name, draft.lacking->cause)});
    }
    for (const Failure& warning : draft.warnings) warn(warning);
    const std::size_t before = file_.techniques.size();
    const bool taken = std::ranges::find(file_.techniques, technique.name, &Technique::name) != file_.techniques.end();
    if (taken || (technique.name.empty() && before > 0)) technique.name += fmt::format("#{}", before + 1);
    file_.techniques.push_back(std::move(technique));
    program_.techniques.push_back(std::move(draft.passes));
  }

  void warn(const Failure& warning) {
    const Error error = program_.errorOf(warning);
    if (file_.warnings.size() < kMaxFileWarnings && warned_.insert(error.message()).second)
      file_.warnings.push_back(error);
  }

  // Why a technique was first left out, if any was.
  const std::optional<Failure>& firstLack() const { return firstLack_; }

 private:
  void describe(Pass& pass, PassCode& code) {
    pass.hasVertexShader = code.vertex.has_value();
    if (code.vertex && !code.pixel && code.vertex->model < 4) code.pixel = stockPixelShader(program_, code);
    pass.shaderModel = 0;

    Gatherer reached(program_);
    const auto enter = [&](const Entry& entry) {
      Signature signature = signatureOf(program_, entry);
      reached.gather(signature.call);
      pass.shaderModel = std::max(pass.shaderModel, entry.model);
      return signature;
    };
    Channels written;
    if (code.vertex) {
      const Signature vertex = enter(*code.vertex);
      for (const Channel& input : vertex.inputs)
        pass.inputs.push_back(input.semantic == "SV_POSITION0" ? "POSITION0" : input.semantic);
      requireOrdinary(vertex);
      written = vertex.outputs;
    }
    if (code.geometry) {
      const Signature geometry = enter(*code.geometry);
      if (!code.vertex || geometry.corners.empty() || !geometry.stream.structure ||
          code.geometry->function.maxVertices == 0)
        program_.refuse("a geometry shader needs a vertex shader, a primitive, a stream and [maxvertexcount]");
      pass.geometryInput = geometry.primitive;
      written = geometry.outputs;
    }
    if (code.vertex && !findPosition(written)) program_.refuse("this shader must write POSITION or SV_Position");

    const Signature pixel = code.pixel ? enter(*code.pixel) : Signature();
    requireOrdinary(pixel);
    if (!findColor(pixel.outputs) && !findColor(pixel.outputs, 1)) pass.states.draw.blend.writeMask = 0;
    for (const Channel& input : pixel.inputs) {
      if (isPixelSystemValue(input.semantic, written) || findChannel(written, input.semantic)) continue;
      if (!code.vertex) {
        pass.inputs.push_back(input.semantic);
      } else {
        warn({program_.at, fmt::format("the pixel shader takes {}, which the stage before does not write; it is zero",
                                       input.semantic)});
      }
    }
    pass.variables = variablesOf(reached, code);
  }

  void requireOrdinary(const Signature& signature) const {
    if (signature.stream.structure || !signature.corners.empty())
      program_.refuse("only a geometry shader takes a primitive or a stream");
  }

  std::vector<std::size_t> variablesOf(const Gatherer& reached, const PassCode& code) const {
    std::set<std::size_t> variables;
    const auto note = [&](std::size_t symbol) {
      const std::optional<std::size_t> variable = program_.symbols[symbol].variable;
      if (!variable) return;
      variables.insert(*variable);
      for (const Sampler& sampler : file_.variables[*variable].samplers) {
        if (sampler.texture) variables.insert(*sampler.texture);
      }
    };
    std::ranges::for_each(reached.symbols(), note);
    for (const auto& [slot, texture] : code.textures) note(texture.root.value_or(0));
    return {variables.begin(), variables.end()};
  }

  Program& program_;
  EffectFile& file_;
  std::set<std::string> warned_;
  std::optional<Failure> firstLack_;
};

// vertexMain and pixelMain. What the file does not set is the material's to say.
TechniqueDraft impliedTechnique(Program& program) {
  program.at = {};
  if (!program.functions.contains("vertexMain") && !program.functions.contains("pixelMain"))
    program.refuse("has no technique, and no functions named vertexMain and pixelMain");
  const auto entry = [&](const char* name) {
    program.at = {};
    if (!program.functions.contains(name)) program.refuse(fmt::format("has no function named {}", name));
    program.at = program.symbols[program.functions[name][0].symbol].spot;
    return entryOf(program, name, {});
  };
  const PassCode code{.vertex = entry("vertexMain"), .pixel = entry("pixelMain")};
  const Place place = program.placeOf(program.at);
  return {.technique = {.passes = {{.place = place}}, .place = place}, .passes = {code}};
}

// A sampler that names no texture reads the one that shares its register, as in XNA.
void pairByRegister(std::vector<Variable>& variables) {
  std::map<int, std::size_t> textures;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const Variable& variable = variables[i];
    if (variable.type.base == Base::Texture && variable.slot && !variable.type.isArray())
      textures.emplace(*variable.slot, i);
  }
  for (Variable& variable : variables) {
    const auto found = variable.slot ? textures.find(*variable.slot) : textures.end();
    if (found != textures.end() && variable.samplers.size() == 1 && !variable.samplers[0].texture)
      variable.samplers[0].texture = found->second;
  }
}

void readInto(Program& program, EffectFile& file, const SourceText& source, FilesRead& read) {
  declareGlueStatics(program);
  Tokens tokens = preprocess(source, false, program.options, program.fileNames, read);
  file.callsColorToBytes = std::ranges::find(tokens, "D3DCOLORtoUBYTE4", &Token::text) != tokens.end();
  std::vector<TechniqueDraft> drafts = Parser(program, std::move(tokens), &file).declarations();
  file.declaresTechniques = !drafts.empty();
  if (drafts.empty()) drafts.push_back(impliedTechnique(program));
  pairByRegister(file.variables);

  TechniqueChecker checker(program, file);
  for (TechniqueDraft& draft : drafts) checker.add(std::move(draft));
  if (const std::optional<Failure>& lack = checker.firstLack()) {
    if (file.techniques.empty()) throw Failure(*lack);
    return;  // beside a stage that the engine lacks, a failure may be no mistake
  }
  for (const Symbol& symbol : program.symbols) {
    if (symbol.failure && !symbol.failure->lacking)
      checker.warn({symbol.failure->spot, fmt::format(R"({}; no pass uses "{}")", symbol.failure->cause, symbol.name)});
  }
}

}  // namespace

const Annotation* findAnnotation(const Annotations& annotations, std::string_view name) {
  const auto found =
      std::ranges::find_if(annotations, [&](const Annotation& one) { return sameIgnoringCase(one.name, name); });
  return found == annotations.end() ? nullptr : &*found;
}

Result<EffectFile> readEffect(const SourceText& source, const ReadOptions& options, FilesRead* read) {
  const auto program = std::make_shared<Program>();
  program->options = options;
  EffectFile file{.name = source.name, .program = program};
  FilesRead unwanted;
  try {
    readInto(*program, file, source, read ? *read : unwanted);
  } catch (const Failure& failure) {
    return program->errorOf(failure);
  }
  program->options.include = {};  // it may refer to what the caller is about to drop
  return file;
}

}  // namespace tercet::detail::fx
