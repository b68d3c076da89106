#include "core/srgb.h"
#include "gpu/canvas.h"

namespace tercet::test {
namespace {

using DeviceStates = Canvas;

constexpr Vec4 kUnder{0.2f, 0.6f, 0.4f, 0.8f}, kOver{0.7f, 0.3f, 0.5f, 0.4f}, kBlendConstant{0.9f, 0.1f, 0.3f, 0.6f};

// Leaves the picture's alpha in its colours.
const Quad kAlphaShower{.state = {.blend = {.enabled = true, .color = {BlendFactor::TargetAlpha, BlendFactor::Zero}}}};

Vec4 factorValue(BlendFactor factor) {
  const Vec4 plain[] = {Vec4(1), kOver, Vec4(kOver.a), Vec4(kUnder.a), kUnder};
  if (factor == BlendFactor::Zero) return Vec4(0);
  if (factor == BlendFactor::One) return Vec4(1);
  if (factor == BlendFactor::SourceAlphaSaturated) return {Vec3(std::min(kOver.a, 1 - kUnder.a)), 1};
  if (factor >= BlendFactor::Constant) return factor == BlendFactor::Constant ? kBlendConstant : 1.0f - kBlendConstant;
  const auto number = static_cast<std::size_t>(factor);
  return number % 2 == 0 ? plain[number / 2] : 1.0f - plain[number / 2];
}

Vec4 blendedBy(const BlendEquation& equation) {
  const Vec4 over = kOver * factorValue(equation.source), under = kUnder * factorValue(equation.target);
  const Vec4 results[] = {over + under, over - under, under - over, glm::min(kOver, kUnder), glm::max(kOver, kUnder)};
  return glm::clamp(results[static_cast<std::size_t>(equation.operation)], 0.0f, 1.0f);
}

bool holds(Comparison comparison, int left, int right) {
  const bool results[] = {false,          left < right,  left == right, left <= right,
                          (left > right), left != right, left >= right, true};
  return results[static_cast<std::size_t>(comparison)];
}

Quad stencilWriter(std::uint8_t reference, StencilOperation operation = StencilOperation::Replace) {
  return {.color = kRedInk,
          .state = {.stencil = {.enabled = true, .reference = reference, .front = {.pass = operation}}}};
}

// Green where the comparison holds.
Quad stencilReader(std::uint8_t reference, Comparison test = Comparison::Equal) {
  return {.color = kGreenInk, .state = {.stencil = {.enabled = true, .reference = reference, .front = {test}}}};
}

TEST_F(DeviceStates, EqualStatesShareAnId) {
  const StateId wire = device().createState({.wireframe = true});
  EXPECT_NE(wire, StateId{});
  EXPECT_NE(device().createState({}), StateId{});
  EXPECT_NE(device().createState({}), wire);
  EXPECT_EQ(device().createState({.wireframe = true}), wire);
}

TEST_F(DeviceStates, BlendsWithEveryFactorAndOperationForColorAndAlphaApart) {
  constexpr int kFactors = 13;
  for (int i = 0; i < kFactors + 4; ++i) {
    const auto equation = [&](int shift) {
      const auto target = static_cast<BlendFactor>((i + shift + 4) % kFactors);
      return BlendEquation{static_cast<BlendFactor>((i + shift) % kFactors),
                           target == BlendFactor::SourceAlphaSaturated ? BlendFactor::One : target,
                           static_cast<BlendOperation>(std::max(i + shift % 2 - kFactors + 1, 0) % 5)};
    };
    const BlendState blend{true, equation(0), equation(7), {0.9f, 0.1f, 0.3f, 0.6f}};
    Quad alphaShower = kAlphaShower;
    alphaShower.area.width = 4;
    EXPECT_THAT(draw({{.color = kUnder}, {.color = kOver, .state = {.blend = blend}}, alphaShower}),
                Shows(blendedBy(blend.color)))
        << i;
    EXPECT_THAT(at(1, 1), Shows(Vec4(blendedBy(blend.alpha).a))) << i;
  }
}

TEST_F(DeviceStates, WritesOnlyTheMaskedChannelsAndClearsThemAll) {
  EXPECT_THAT(draw({{.color = kUnder}, {.color = kOver, .state = {.blend = {.writeMask = 5}}}}),
              Shows(Vec4(kOver.r, kUnder.g, kOver.b, 1)));
  EXPECT_THAT(draw({}), Shows(kBlackInk));
  EXPECT_THAT(draw({{.color = kUnder}, {.color = kOver, .state = {.blend = {.writeMask = 7}}}, kAlphaShower}),
              Shows(Vec4(kUnder.a)));
}

TEST_F(DeviceStates, AnSrgbPictureTakesLightOrBytes) {
  frame_.srgb = true;
  const BlendEquation add{BlendFactor::One, BlendFactor::One};
  for (const bool encode : {true, false}) {
    const Quad quarter{.color = Vec4(0.25f), .state = {.blend = {.enabled = true, .color = add, .encodeSrgb = encode}}};
    EXPECT_THAT(draw({quarter, quarter}), Shows(Vec4(encode ? encodeSrgb(0.5f) : 0.5f)));
  }
  frame_.background = {0.5f, 0.5f, 0.5f};
  EXPECT_THAT(draw({}), Shows(Vec4(encodeSrgb(0.5f))));
}

TEST_F(DeviceStates, AlphaToCoverageDropsSamples) {
  frame_.samples = 4;
  const PipelineState covering{.blend = {.alphaToCoverage = true}};
  EXPECT_THAT(draw({{.color = {1, 1, 1, 0}, .state = covering}}), Shows(kBlackInk));
  EXPECT_THAT(draw({{.color = {1, 1, 1, 1}, .state = covering}}), Shows(Vec4(1)));
  EXPECT_THAT(draw({{.color = {1, 1, 1, 0}}}), Shows(Vec4(1)));
}

TEST_F(DeviceStates, ComparesDepthInEveryWay) {
  for (int test = 0; test < 8; ++test) {
    const auto comparison = static_cast<Comparison>(test);
    std::vector<Quad> quads{{.color = kRedInk}};
    for (const int i : {1, 2, 3}) {
      quads.push_back({.color = kGreenInk,
                       .area = {i, 0, 1, 1},
                       .depth = 0.25f * static_cast<float>(i),
                       .state = {.depth = {comparison}}});
    }
    draw(quads);
    for (const int i : {1, 2, 3}) EXPECT_THAT(at(i, 0), Shows(holds(comparison, i, 2) ? kGreenInk : kRedInk)) << test;
  }
  EXPECT_THAT(draw({{.depth = 0.9f, .state = {.depth = {.write = false}}}, {.color = kBlueInk}}), Shows(kBlueInk));
  EXPECT_THAT(draw({{.depth = 0.9f, .state = {.depth = {Comparison::Always}}}, {.color = kBlueInk}}), Shows(Vec4(1)));
}

TEST_F(DeviceStates, APositiveDepthBiasBringsASurfaceNearer) {
  const auto over = [&](float rise, const DepthState& depth) {
    return draw(
        {{.color = kRedInk, .depthRise = rise}, {.color = kGreenInk, .depthRise = rise, .state = {.depth = depth}}});
  };
  EXPECT_THAT(over(0, {Comparison::Greater}), Shows(kRedInk));
  EXPECT_THAT(over(0, {.test = Comparison::Greater, .bias = 64}), Shows(kGreenInk));
  EXPECT_THAT(over(0, {.bias = -64}), Shows(kRedInk));
  EXPECT_THAT(over(0.25f, {.test = Comparison::Greater, .slopeBias = 1}), Shows(kGreenInk));
  EXPECT_THAT(over(0.25f, {.slopeBias = -1}), Shows(kRedInk));
}

TEST_F(DeviceStates, CullsByWindingAndMirroring) {
  for (const Cull cull : {Cull::None, Cull::Back, Cull::Front}) {
    for (const bool clockwise : {false, true}) {
      for (const bool mirrored : {false, true}) {
        const bool dropped = cull == (clockwise == mirrored ? Cull::Front : Cull::Back);
        EXPECT_THAT(draw({{.state = {.cull = cull}, .clockwise = clockwise, .mirrored = mirrored}}),
                    Shows(dropped ? kBlackInk : Vec4(1)));
      }
    }
  }
}

TEST_F(DeviceStates, WireframeDrawsEdgesAlone) {
  draw({{.area = {2, 2, 12, 12}, .state = {.wireframe = true}}});
  EXPECT_THAT(count(Vec4(1)), testing::AllOf(testing::Gt(40), testing::Lt(70)));
  EXPECT_THAT(at(10, 5), Shows(kBlackInk));
}

TEST_F(DeviceStates, StencilComparesInEveryWay) {
  for (int test = 0; test < 8; ++test) {
    for (const std::uint8_t reference : std::array<std::uint8_t, 3>{4, 5, 6}) {
      const auto comparison = static_cast<Comparison>(test);
      EXPECT_THAT(draw({stencilWriter(5), stencilReader(reference, comparison)}),
                  Shows(holds(comparison, reference, 5) ? kGreenInk : kRedInk));
    }
  }
}

TEST_F(DeviceStates, StencilOperationsClampOrWrap) {
  struct Case {
    std::uint8_t before;
    StencilOperation operation;
    std::uint8_t after;
  };
  using enum StencilOperation;
  for (const Case& each : {Case{5, Keep, 5},
                           {5, Zero, 0},
                           {5, Replace, 9},
                           {5, IncrementClamped, 6},
                           {255, IncrementClamped, 255},
                           {5, DecrementClamped, 4},
                           {0, DecrementClamped, 0},
                           {5, Invert, 250},
                           {255, Increment, 0},
                           {0, Decrement, 255}}) {
    EXPECT_THAT(draw({stencilWriter(each.before), stencilWriter(9, each.operation), stencilReader(each.after)}),
                Shows(kGreenInk));
  }
}

TEST_F(DeviceStates, StencilHasMasksTwoSidesAndAnOperationForEachOutcome) {
  Quad masked = stencilWriter(0xff), lowBits = stencilReader(0x04);
  masked.state.stencil.writeMask = 0x3c;
  lowBits.state.stencil.readMask = 0x07;
  EXPECT_THAT(draw({masked, lowBits}), Shows(kGreenInk));
  EXPECT_THAT(draw({stencilReader(0)}), Shows(kGreenInk));

  Quad sided = stencilWriter(7);
  sided.state.cull = Cull::None;
  sided.state.stencil.back = {Comparison::Never, StencilOperation::Invert};
  sided.state.stencil.front.depthFail = StencilOperation::Increment;
  EXPECT_THAT(draw({sided, stencilReader(7)}), Shows(kGreenInk));
  sided.depth = 0.25f;
  EXPECT_THAT(draw({{}, sided, stencilReader(1)}), Shows(kGreenInk));
  sided.clockwise = true;
  EXPECT_THAT(draw({sided, stencilReader(255)}), Shows(kGreenInk));
  sided.mirrored = true;
  EXPECT_THAT(draw({sided, stencilReader(7)}), Shows(kGreenInk));
}

}  // namespace
}  // namespace tercet::test
