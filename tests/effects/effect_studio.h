#pragma once

#include <fmt/core.h>

#include "pictures/studio.h"

namespace tercet::test {

// A file in Direct3D 9's style whose pixels are `color`, which may use `uv`. It has a pass for each of `passes`, which
// are states. `declarations` are on line 1.
inline std::string flatEffect(std::string_view declarations, std::string_view color,
                              std::initializer_list<std::string_view> passes = {""}) {
  std::string text = fmt::format(R"({}
    float4x4 placing : WorldViewProjection;
    void place(inout float4 position : POSITION, inout float2 uv : TEXCOORD0) {{ position = mul(position, placing); }}
    float4 paint(float2 uv : TEXCOORD0, uniform float turn) : COLOR {{ return {}; }}
    technique Flat {{)",
                                 declarations, color);
  int turn = 0;
  for (const std::string_view states : passes) {
    text +=
        fmt::format("pass {{ VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 paint({}); {} }}\n",
                    turn++, states);
  }
  return text + "}\n";
}

class EffectStudio : public testing::Test, public Studio {
 public:
  EffectPtr effectOf(const std::string& text, const EffectOptions& options = {}) {
    const Result<EffectPtr> made = world.effects().create("test.fx", text, options);
    if (!made) ADD_FAILURE() << made.error().message();
    return made ? made.value() : world.effects().unlit();
  }

  // The middle of a square that is drawn once with it.
  Pixel drawn(const EffectPtr& effect, Material material = {}) {
    const Ref<WorldObject> object = add({squareMesh, effect, world.materials().create(std::move(material))});
    shoot();
    object->destroy();
    return at(0, 0);
  }
  Pixel drawn(std::string_view declarations, std::string_view color, Material material = {}) {
    return drawn(effectOf(flatEffect(declarations, color)), std::move(material));
  }

  ImagePtr imageOf(Pixel pixel) { return world.materials().createImage({1, 1, {pixel}}); }
};

inline std::string failureOf(const Result<void>& result) { return result ? "accepted" : result.error().message(); }

}  // namespace tercet::test
