#include <fmt/format.h>

#include "edit_fixture.h"

namespace tercet::test {
namespace {

std::vector<Edit> oneOfEachEdit(ObjectId id) {
  const edit::Wire wire{"OnHoisted", id, "", "Teleport", 0.5f, 3, Vec3(1, 2, 3)};
  std::vector<Edit> edits{{edit::SetPose{id, {{1, 2, 3}, kNoRotation, Vec3(2)}}, 7},
                          {edit::Reparent{id, {}, {1, 0}, false}},
                          {edit::Rename{id, "mât"}},
                          {edit::Create{edit::Create::Kind::Shape, "box", "crate", id, {0, 1, 0}}},
                          {edit::SetMaterialValue{id, "roughness", 0.5f, true}},
                          {edit::SetParameter{id, "Glow", std::vector{1.5}, edit::SetParameter::Scope::Material}},
                          {edit::Connect{id, wire}},
                          {edit::ChangeConnection{id, 1, wire}},
                          {edit::Disconnect{id, 0}},
                          {edit::Fire{id, "Hide"}},
                          {edit::Duplicate{id}},
                          {edit::Delete{id}},
                          {edit::Undo{}},
                          {edit::Redo{}},
                          {edit::Cancel{}, 7},
                          {edit::SetScreenEffect{id, 0, AssetText()}},
                          {edit::SetScreenParameter{id, 1, "Glow", {}}}};
  for (const EditValue& value : std::vector<EditValue>{true, std::int64_t{-2}, std::string("x"), Vec2(1, 2), Color{},
                                                       kNoRotation, id, AssetText::named("box"), ValueOf{id, "mesh"}})
    edits.push_back({edit::SetProperty{id, "mesh", value}});
  return edits;
}

std::string hexOf(const Edit& edit) {
  std::string text;
  for (const std::byte part : encodeEdit(edit)) text += fmt::format("{:02x}", std::to_integer<int>(part));
  return text;
}

TEST(EditBytes, RoundTrip) {
  std::set<std::size_t> kinds;
  for (const Edit& edit : oneOfEachEdit({2, 0})) {
    const Result<Edit> read = decodeEdit(encodeEdit(edit));
    ASSERT_TRUE(read);
    EXPECT_EQ(hexOf(read.value()), hexOf(edit));
    kinds.insert(read.value().command.index());
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<Command>);
}

// Recordings hold these very bytes.
TEST(EditBytes, NeverChange) {
  std::string written;
  for (const Edit& edit : oneOfEachEdit({2, 4})) written.append(hexOf(edit)).append("\n");
  EXPECT_EQ(
      written,
      R"(070000000202000000040000000000803f00000040000040400000000000000000000000000000803f000000400000004000000040
00000000030200000004000000ffffffff00000000010000000000000000
00000000040200000004000000040000006dc3a274
00000000050103000000626f780500000063726174650200000004000000000000000000803f00000000
0000000009020000000400000009000000726f7567686e657373030000003f01
000000000a020000000400000004000000476c6f770c01000000000000000000f83f01
000000000b0200000004000000090000004f6e486f69737465640200000004000000000000000800000054656c65706f72740000003f03000000060000803f0000004000004040
000000000c020000000400000001000000090000004f6e486f69737465640200000004000000000000000800000054656c65706f72740000003f03000000060000803f0000004000004040
000000000d020000000400000000000000
000000000e0200000004000000040000004869646500
00000000060200000004000000
00000000070200000004000000
0000000000
0000000001
070000000f
00000000100200000004000000000000000a040000006e756c6c
000000001102000000040000000100000004000000476c6f7700
00000000080200000004000000040000006d6573680101
00000000080200000004000000040000006d65736802feffffffffffffff
00000000080200000004000000040000006d657368040100000078
00000000080200000004000000040000006d657368050000803f00000040
00000000080200000004000000040000006d657368070000803f0000803f0000803f0000803f
00000000080200000004000000040000006d657368080000000000000000000000000000803f
00000000080200000004000000040000006d657368090200000004000000
00000000080200000004000000040000006d6573680a0500000022626f7822
00000000080200000004000000040000006d6573680b0200000004000000040000006d657368
)");
}

TEST(EditBytes, CutShortOrWithMoreAfterAreRefused) {
  for (const Edit& edit : oneOfEachEdit({2, 0})) {
    std::vector<std::byte> bytes = encodeEdit(edit);
    for (std::size_t size = 0; size < bytes.size(); ++size)
      EXPECT_THAT(decodeEdit(std::span(bytes).first(size)).error().cause, HasSubstr("cut short"));
    bytes.push_back({});
    EXPECT_THAT(decodeEdit(bytes).error().cause, HasSubstr("follow its end"));
  }
  const std::vector<std::byte> unknown{{}, {}, {}, {}, std::byte{200}};
  EXPECT_THAT(decodeEdit(unknown).error().cause, HasSubstr("later version"));
}

TEST_F(Edits, DamagedBytesNeverStopTheProgram) {
  const Ref<Mast> mast = world.spawn<Mast>("mast");
  Random random(5);
  int applied = 0, refused = 0;
  for (int round = 0; round < 20; ++round) {
    for (const Edit& edit : oneOfEachEdit(idOf(mast ? mast : world.spawn<Mast>()))) {
      std::vector<std::byte> bytes = encodeEdit(edit);
      bytes[random.bits() % bytes.size()] = static_cast<std::byte>(round % 2 == 0 ? random.bits() : 0xff);
      ++(editor.apply(bytes) ? applied : refused);
    }
    engine.tick();
    engine.draw();
  }
  EXPECT_GT(applied, 20);
  EXPECT_GT(refused, 200);
}

}  // namespace
}  // namespace tercet::test
