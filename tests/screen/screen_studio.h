#pragma once

#include "pictures/studio.h"

namespace tercet::test {

// A red card in the top left quarter, on black.
class ScreenStudio : public Studio, public testing::Test {
 protected:
  ScreenStudio() { card(kRed, {-2, 2, 0}); }

  EffectPtr effect(const std::string& text) { return world.effects().create("test.fx", text).value(); }

  // In the style of XNA: `result` may read `picture` at `uv`.
  static std::string pixelEffect(const std::string& result, const std::string& declarations = "sampler picture;") {
    return declarations + "float4 Shade(float2 uv : TEXCOORD0) : COLOR { return " + result +
           "; } technique T { pass { PixelShader = compile ps_2_0 Shade(); } }";
  }

  const Image& shootWith(std::vector<ScreenEffect> effects) {
    world.camera()->setScreenEffects(std::move(effects));
    return shoot();
  }
};

}  // namespace tercet::test
