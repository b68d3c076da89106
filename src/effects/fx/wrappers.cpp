#include "effects/fx/wrappers.h"

#include <fmt/core.h>

#include <algorithm>

#include "effects/fx/glue_code.h"
#include "effects/fx/signature.h"

namespace tercet::detail::fx {
namespace {

constexpr std::size_t kMaxVaryings = 31;
constexpr int kMaxTargets = 4;
constexpr const char* kInstanceSemantic = "(instance)";  // which no file can write

// What passes between two stages at one location, which is its place in a list. All have four components.
struct Varying {
  std::string semantic;
  Base base = Base::Float;
  std::string interpolation{};
};
using Varyings = std::vector<Varying>;

// A wrapper in the making. Its statements are gathered before those that set the globals can be known.
struct Wrapper {
  Gatherer gatherer;
  Spot spot{};
  std::string types{}, attributes{}, parameters{};
  std::string first{};  // statements that set the glue's statics
  std::string body{};
  std::string result = "void";

  void addParameter(const std::string& text) { parameters.append(parameters.empty() ? "" : ", ").append(text); }
  bool reaches(GlueStatic which) const { return gatherer.reaches(static_cast<std::size_t>(which)); }
};

std::string varyingMembers(const Varyings& varyings) {
  std::string text;
  for (std::size_t i = 0; i < varyings.size(); ++i) {
    const Varying& varying = varyings[i];
    text += fmt::format("[[vk::location({0})]] {1}{2} v{0} : TEXCOORD{0}; ", i,
                        varying.base == Base::Float ? varying.interpolation : "nointerpolation ",
                        spell(vectorOf(varying.base, 4)));
  }
  return text;
}

// Stages are written from the last to the first, since each writes only what the next one reads.
class PassWrapper {
 public:
  PassWrapper(Program& program, const Pass& pass, const PassCode& code, const Glue& glue)
      : program_(program), pass_(pass), code_(code), glue_(glue), glueCode_(program, glue) {}

  PassText wrap(CompiledPass& compiled) {
    const Signature vertex = code_.vertex ? signatureOf(program_, *code_.vertex) : stockSignature();
    const Signature geometry = code_.geometry ? signatureOf(program_, *code_.geometry) : Signature();
    Varyings toPixel, toGeometry;
    std::optional<Wrapper> pixelStage, geometryStage;
    if (code_.pixel) pixelStage.emplace(wrapPixel(*code_.pixel, (code_.geometry ? geometry : vertex).outputs, toPixel));
    if (code_.geometry)
      geometryStage.emplace(wrapGeometry(*code_.geometry, geometry, vertex.outputs, toGeometry, toPixel));
    const Wrapper vertexStage = wrapVertex(vertex, code_.geometry ? toGeometry : toPixel);

    glueCode_.finish(compiled);
    PassText text{spelledOut(vertexStage)};
    if (geometryStage) text.geometry = spelledOut(*geometryStage);
    if (pixelStage) text.pixel = spelledOut(*pixelStage);
    return text;
  }

 private:
  Wrapper begin(Spot spot) {
    program_.at = spot;
    return {Gatherer(program_, [this](std::size_t symbol) { glueCode_.prepare(symbol); }), spot};
  }

  StageText spelledOut(const Wrapper& wrapper) {
    program_.at = wrapper.spot;
    return wrapper.gatherer.text(
        wrapper.types,
        fmt::format("{}{} fx_main({}) {{ {}{}{}{} }}", wrapper.attributes, wrapper.result, wrapper.parameters,
                    wrapper.first, wrapper.gatherer.starts(), program_.markSpot(wrapper.spot), wrapper.body));
  }

  std::string set(const Value& target, const Value& value) {
    return initialised(target, padded(program_, value, target.type));
  }
  Value zero() { return constant(program_, vectorOf(Base::Float), {0}); }

  // Reads the varying for `wanted` from the struct `source`, and adds it to the list if it is new.
  Value varying(Varyings& varyings, const std::string& source, const Channel& wanted) {
    const auto at =
        static_cast<std::size_t>(std::ranges::find(varyings, wanted.semantic, &Varying::semantic) - varyings.begin());
    if (at == kMaxVaryings)
      program_.refuse(fmt::format("more than the limit of {} values pass between two stages", kMaxVaryings));
    if (at == varyings.size())
      varyings.push_back({wanted.semantic, std::max(wanted.value.type.base, Base::Int), wanted.interpolation});
    return {vectorOf(varyings[at].base, 4), fmt::format("{}.v{}", source, at)};
  }

  void receiveInstance(Wrapper& wrapper, Varyings& varyings, const std::string& source) {
    const Value instance = glueStatic(program_, GlueStatic::Instance);
    if (wrapper.reaches(GlueStatic::Instance))
      wrapper.first += set(instance, varying(varyings, source, {kInstanceSemantic, instance}));
  }

  // Statements that declare and fill "fx_Out output".
  std::string send(const Channels& written, const Varyings& varyings, int model, bool last) {
    std::string text = "fx_Out output; ";
    for (std::size_t i = 0; i < varyings.size(); ++i) {
      const Varying& sent = varyings[i];
      const Channel* channel = findChannel(written, sent.semantic);
      const Value value = sent.semantic == kInstanceSemantic ? glueStatic(program_, GlueStatic::Instance)
                          : channel                          ? channel->value
                                                             : zero();
      Value wide = padded(program_, value, vectorOf(sent.base, 4));
      if (model < 3 && sent.semantic.starts_with("COLOR")) wide = callIntrinsic(program_, "saturate", {wide});
      text += set({vectorOf(sent.base, 4), fmt::format("output.v{}", i)}, wide);
    }
    if (!last) return text + "output.position = float4(0.0, 0.0, 0.0, 1.0); ";
    const Value clip = glueStatic(program_, GlueStatic::Clip);
    text += set(clip, findPosition(written)->value);
    if (glue_.reverseDepth) text += fmt::format("{0}.z = {0}.w - {0}.z; ", clip.text);
    return text + fmt::format("output.position = {}; ", clip.text);
  }

  static std::string outputType(const Varyings& varyings) {
    return fmt::format("struct fx_Out {{ float4 position : SV_Position; {}}}; ", varyingMembers(varyings));
  }

  Signature stockSignature() {
    Signature stock{.outputs = {{"SV_POSITION0", glueCode_.expression(glue_.stockPosition)}}};
    for (const std::string& semantic : pass_.inputs) stock.outputs.push_back({semantic, glueCode_.input(semantic)});
    return stock;
  }

  Wrapper wrapVertex(const Signature& signature, const Varyings& varyings) {
    Wrapper wrapper = begin(code_.vertex ? code_.vertex->spot : code_.pixel->spot);
    wrapper.types = outputType(varyings);
    wrapper.result = "fx_Out";
    wrapper.body = signature.locals;
    for (std::size_t i = 0; i < signature.inputs.size(); ++i)
      wrapper.body += set(signature.inputs[i].value, glueCode_.input(pass_.inputs[i]));
    wrapper.body +=
        signature.call + send(signature.outputs, varyings, code_.vertex ? code_.vertex->model : 5, !code_.geometry);
    wrapper.body += "return output;";
    wrapper.gatherer.gather(wrapper.body);

    for (std::size_t i = 0; i <= static_cast<std::size_t>(GlueStatic::VertexNumber); ++i) {
      const auto which = static_cast<GlueStatic>(i);
      if (!wrapper.reaches(which)) continue;
      const Value target = glueStatic(program_, which);
      const std::size_t location = which == GlueStatic::Instance ? kInstanceLocation : i;
      wrapper.addParameter(
          which == GlueStatic::VertexNumber
              ? fmt::format("uint input{} : SV_VertexID", i)
              : fmt::format("[[vk::location({0})]] {1} input{2} : TEXCOORD{0}", location, spell(target.type), i));
      wrapper.first += fmt::format("{} = input{}; ", target.text, i);
    }
    return wrapper;
  }

  Wrapper wrapGeometry(const Entry& entry, const Signature& signature, const Channels& written, Varyings& received,
                       const Varyings& sent) {
    constexpr const char* kPrimitives[] = {"", "point", "line", "triangle", "lineadj", "triangleadj"};
    Wrapper wrapper = begin(entry.spot);
    const std::string stream = declaration(signature.stream, "stream", "inout ");
    if (const auto found = program_.appenders.find(signature.stream.structure->symbol);
        found != program_.appenders.end()) {
      const std::string statements = send(signature.outputs, sent, entry.model, true);
      program_.symbols[found->second].text =
          fmt::format("void {}({}, {} vertex) {{ {}stream.Append(output); }}", program_.nameOf(found->second), stream,
                      mark(Mark::Name, signature.stream.structure->symbol), statements);
    }

    wrapper.body = signature.locals;
    for (std::size_t i = 0; i < signature.corners.size(); ++i) {
      for (Channel input : signature.corners[i]) {
        const bool position = input.semantic == "POSITION0" || input.semantic == "SV_POSITION0";
        if (position && !findChannel(written, input.semantic) && findPosition(written))
          input.semantic = findPosition(written)->semantic;
        input.interpolation.clear();
        wrapper.body += set(input.value, varying(received, fmt::format("input[{}]", i), input));
      }
    }
    for (const Channel& input : signature.inputs)
      wrapper.body +=
          set(input.value, input.semantic == "SV_PRIMITIVEID0" ? Value{vectorOf(Base::Uint), "primitive"} : zero());
    wrapper.body += signature.call;
    wrapper.gatherer.gather(wrapper.body);
    receiveInstance(wrapper, received, "input[0]");

    if (received.empty()) received.push_back({"(none)"});
    wrapper.types = fmt::format("{}struct fx_In {{ {}}}; ", outputType(sent), varyingMembers(received));
    wrapper.attributes = fmt::format("[maxvertexcount({})] ", entry.function.maxVertices);
    wrapper.addParameter(fmt::format("{} fx_In input[{}]", kPrimitives[static_cast<int>(signature.primitive)],
                                     signature.corners.size()));
    if (findChannel(signature.inputs, "SV_PRIMITIVEID0")) wrapper.addParameter("uint primitive : SV_PrimitiveID");
    wrapper.addParameter(stream);
    return wrapper;
  }

  Value pixelSystemValue(Wrapper& wrapper, const std::string& semantic) {
    const auto parameter = [&](const char* text) {
      if (wrapper.parameters.find(text) == std::string::npos) wrapper.addParameter(text);
    };
    if (semantic == "VFACE0" || semantic == "SV_ISFRONTFACE0") {
      parameter("bool front : SV_IsFrontFace");
      const std::string front = pass_.states.frontCounterClockwise ? "(!front)" : "front";
      return semantic == "VFACE0" ? Value{vectorOf(Base::Float), fmt::format("({} ? 1.0 : -1.0)", front)}
                                  : Value{vectorOf(Base::Bool), front};
    }
    if (semantic == "SV_PRIMITIVEID0") {
      parameter("uint primitive : SV_PrimitiveID");
      return {vectorOf(Base::Uint), "primitive"};
    }
    if (semantic == "SV_SAMPLEINDEX0" || semantic == "SV_COVERAGE0")
      return constant(program_, vectorOf(Base::Uint), {semantic == "SV_COVERAGE0" ? 1.0 : 0.0});
    parameter("float4 pixel : SV_Position");
    return {vectorOf(Base::Float, 4),
            fmt::format("float4(pixel.xy{}, {}pixel.z, pixel.w)", semantic == "VPOS0" ? " - 0.5" : "",
                        glue_.reverseDepth ? "1.0 - " : "")};
  }

  std::string pixelResults(Wrapper& wrapper, const Channels& outputs) {
    const Value output = glueStatic(program_, GlueStatic::Output);
    const Channel* color = findColor(outputs);
    std::string text = set(output, color ? color->value : zero());
    text += glueCode_.procedure(glue_.afterPixel);
    text += fmt::format("color = {}; ", output.text);
    wrapper.addParameter("out float4 color : SV_Target0");
    for (int target = 1; target < kMaxTargets; ++target) {
      const Channel* other = findColor(outputs, target);
      if (!other) continue;
      wrapper.addParameter(fmt::format("out float4 color{0} : SV_Target{0}", target));
      text += set({output.type, fmt::format("color{}", target)}, other->value);
    }
    for (const Channel& channel : outputs) {
      if (channel.semantic != "DEPTH0" && !channel.semantic.starts_with("SV_DEPTH")) continue;
      wrapper.addParameter("out float depth : SV_Depth");
      return text + fmt::format("depth = {}{}; ", glue_.reverseDepth ? "1.0 - " : "",
                                convert(program_, channel.value, vectorOf(Base::Float)).text);
    }
    return text;
  }

  Wrapper wrapPixel(const Entry& entry, const Channels& written, Varyings& varyings) {
    const Signature signature = signatureOf(program_, entry);
    Wrapper wrapper = begin(entry.spot);
    wrapper.body = signature.locals;
    for (const Channel& channel : written) {
      if (!channel.semantic.starts_with("SV_CLIPDISTANCE")) continue;
      const Value distances = convert(program_, varying(varyings, "input", channel), channel.value.type);
      wrapper.body += fmt::format("{}; ", callIntrinsic(program_, "clip", {distances}).text);
    }
    for (Channel input : signature.inputs) {
      const Channel* source = findChannel(written, input.semantic);
      if (source && input.interpolation.empty()) input.interpolation = source->interpolation;
      wrapper.body +=
          set(input.value, isPixelSystemValue(input.semantic, written) ? pixelSystemValue(wrapper, input.semantic)
                           : source                                    ? varying(varyings, "input", input)
                                                                       : cast(program_, zero(), input.value.type));
    }
    wrapper.body += signature.call + pixelResults(wrapper, signature.outputs);
    wrapper.gatherer.gather(wrapper.body);
    receiveInstance(wrapper, varyings, "input");
    if (varyings.empty()) return wrapper;
    wrapper.types = fmt::format("struct fx_In {{ {}}}; ", varyingMembers(varyings));
    wrapper.addParameter("fx_In input");
    return wrapper;
  }

  Program& program_;
  const Pass& pass_;
  const PassCode& code_;
  const Glue& glue_;
  GlueCode glueCode_;
};

}  // namespace

PassText wrapPass(Program& program, const Pass& pass, const PassCode& code, const Glue& glue, CompiledPass& compiled) {
  return PassWrapper(program, pass, code, glue).wrap(compiled);
}

}  // namespace tercet::detail::fx
