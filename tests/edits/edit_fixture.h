#pragma once

#include <gmock/gmock.h>

#include "edits/editor.h"
#include "support/scratch_folder.h"
#include "support/world_fixture.h"

namespace tercet::test {

using namespace detail;
using testing::ElementsAre;
using testing::HasSubstr;

// Its constructor makes one part and its onSpawn() two more, and each wires something.
class Mast : public WorldObject {
 public:
  enum class Flag { White, Red };

  Output<> onHoisted;
  Ref<Spatial> watched;
  Flag flag = Flag::White;
  std::string motto;
  Ref<WorldObject> foot = world().spawn("foot");
  Ref<WorldObject> lamp, rope;

  Mast() {
    attach(foot);
    world().connect(this, foot, "OnHoisted", "Hide");
  }

  void onSpawn() override {
    attach(lamp = world().spawn("lamp"), {0, 3, 0});
    attach(rope = world().spawn(), {0, 1, 0});
    lamp->attach(world().spawn("bulb"));
    world().connect(this, lamp, "OnHoisted", "Show");
  }

  static void reflect(Class<Mast>& c) {
    c.name("mast").property("watched", &Mast::watched).property("motto", &Mast::motto);
    c.property("flag", &Mast::flag, {.choices = {{"white", Flag::White}, {"red", Flag::Red}}});
    c.output("OnHoisted", &Mast::onHoisted);
  }
};

inline constexpr std::string_view kGlowEffect = R"(
float4x4 wvp : WorldViewProjection;
float Glow < string UIName = "Glow strength"; float UIMin = 0; float UIMax = 4; float UIStep = 0.5; > = 1;
float3 Tint < string UIWidget = "Color"; > = {1, 0.5, 0};
int Bands = 2;
bool Striped = false;
float2 Waves[3];
float Secret < string UIWidget = "None"; > = 0;
texture Picture;
sampler Pictured = sampler_state { Texture = <Picture>; };
float4 vs(float4 p : POSITION) : POSITION { return mul(p, wvp); }
float4 ps() : COLOR { return float4(Tint * Glow * Bands + Secret, Striped ? 1 : 0.5) * tex2D(Pictured, Waves[1]); }
float4 white() : COLOR { return 1; }
technique Full { pass { VertexShader = compile vs_2_0 vs(); PixelShader = compile ps_2_0 ps(); } }
technique Plain { pass { VertexShader = compile vs_2_0 vs(); PixelShader = compile ps_2_0 white(); } }
)";

class Edits : public testing::Test {
 protected:
  Engine freshEngine() const { return Engine::create({.assetRoot = folder.path(), .backend = Backend::Null}).value(); }

  EditOutcome apply(Command command, std::uint32_t gesture = 0) {
    Result<EditOutcome> outcome = editor.apply(Edit{std::move(command), gesture});
    EXPECT_TRUE(outcome) << outcome.error().message();
    return outcome ? outcome.value() : EditOutcome();
  }

  std::string savedText(World& from) const {
    const Result<void> written = saveLevel(from, "saved.json");
    EXPECT_TRUE(written) << written.error().message();
    return contentsOf(folder / "saved.json");
  }

  // Without the order of spawning, in which an object that has been brought back comes last, and so without layout.
  std::string saved() const {
    std::string text = savedText(world);
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    for (std::size_t at; (at = text.find("\"order\":")) != std::string::npos;) {
      const std::size_t end = text.find_first_of(",}", at),
                        start = text[end] == '}' && text[at - 1] == ',' ? at - 1 : at;
      text.erase(start, end + (text[end] == ',' ? 1 : 0) - start);
    }
    return text;
  }

  // It changes the saved level, undoing gives the old one, and redoing the new.
  void applyAndTravel(Command command) {
    const std::string before = saved();
    apply(std::move(command));
    const std::string after = saved();
    EXPECT_NE(after, before);
    for (int round = 0; round < 2; ++round) {
      apply(edit::Undo{});
      EXPECT_EQ(saved(), before);
      apply(edit::Redo{});
      EXPECT_EQ(saved(), after);
    }
  }

  // The cause. The world and the history must be as they were.
  std::string refusal(Command command) {
    const std::uint64_t hash = world.hash();
    const std::string label = editor.undoLabel();
    const Result<EditOutcome> outcome = editor.apply(Edit{std::move(command)});
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(editor.undoLabel(), label);
    return outcome ? "it was applied" : outcome.error().message();
  }

  static Log childNames(const Ref<Node>& parent) {
    Log names;
    for (const Ref<Spatial>& child : parent->children()) names.push_back(child->name());
    return names;
  }

  ScratchFolder folder;
  Engine engine = freshEngine();
  World& world = engine.world();
  Editor editor{world};
};

}  // namespace tercet::test
