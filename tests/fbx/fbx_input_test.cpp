#include "fbx/fbx_file.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;

class FbxInput : public testing::Test {
 protected:
  void expectTheTriangle(const std::string& bytes) const {
    const Result<detail::ModelData> model = file.tryImport(bytes);
    ASSERT_TRUE(model) << model.error().message();
    EXPECT_EQ(model.value().nodes.at(0).name, "ns:T\xc3\xbcr; {1}");
    EXPECT_TRUE(samePoints(posedPoints(model.value()), triangleUnder(moved({1.5, 0, 0}))));
  }

  static std::string with(std::string text, const std::string& old, const std::string& replacement) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += replacement.size()) {
      text.replace(at, old.size(), replacement);
    }
    return text;
  }

  FbxFile file;
  FbxRecord& node = file.model("ns:T\xc3\xbcr; {1}").set("Lcl Translation", {1.5, 0, 0});
  FbxRecord& geometry = file.triangle(node);
};

TEST_F(FbxInput, EveryBinaryLayoutGivesTheSameModel) {
  for (int bits = 0; bits < 8; ++bits) {
    expectTheTriangle(file.bytes(
        {.binary = true, .version = bits & 1 ? 7500 : 7400, .bigEndian = (bits & 2) != 0, .deflate = bits >= 4}));
  }
}

TEST_F(FbxInput, TextIsReadAsEditorsSaveIt) {
  const std::string text = file.bytes(), latin1 = with(text, "\xc3\xbc", "\xfc");
  std::string utf16 = "\xff\xfe";
  for (const char letter : latin1) utf16 += {letter, '\0'};
  for (const std::string& saved : {text, "\xef\xbb\xbf" + text, with(text, "\n", "\r\n"), with(text, "\n", "\r"),
                                   latin1, utf16, text.substr(text.find('\n')), with(text, ",", "\n, ")}) {
    expectTheTriangle(saved);
  }
}

TEST_F(FbxInput, AFileCutAnywhereIsRefused) {
  for (const bool binary : {false, true}) {
    const std::string bytes = file.bytes({.binary = binary, .deflate = true});
    const std::size_t last = binary ? bytes.size() : bytes.rfind("Connections");
    for (std::size_t size = 1; size < last; size += 7) EXPECT_FALSE(file.tryImport(bytes.substr(0, size))) << size;
    EXPECT_THAT(file.refusalOf(bytes.substr(0, bytes.size() - 3)), HasSubstr("cut short"));
  }
}

TEST_F(FbxInput, OtherVersionsAreRefusedByName) {
  for (const bool binary : {false, true}) {
    EXPECT_THAT(file.refusalOf(file.bytes({.binary = binary, .version = 6100})), HasSubstr("is FBX 6.1"));
  }
}

TEST_F(FbxInput, FaultsInTextNameTheirLine) {
  const std::string text = file.bytes();
  const auto line = std::count(text.begin(), text.begin() + std::ptrdiff_t(text.find("Vertices")), '\n') + 1;
  EXPECT_THAT(file.refusalOf(with(text, "a: 1,0", "a: 1,zero")),
              HasSubstr("model.fbx:" + std::to_string(line) + ": Vertices holds \"zero\""));
  EXPECT_THAT(file.refusalOf(with(text, "*9", "*6")), HasSubstr("the 6 numbers that it announces"));
  EXPECT_THAT(file.refusalOf(with(text, "*9", "*4000000000")), HasSubstr("too short"));
  EXPECT_THAT(file.refusalOf(with(text, "a: 1,0", "a: 1,-1.#IND")), HasSubstr("NaN"));
  EXPECT_THAT(file.refusalOf(with(text, "1.5", "1e300")), HasSubstr("too large"));
  EXPECT_THAT(file.refusalOf(with(text, "1.5", "1.5.0")), HasSubstr("not a number"));
  EXPECT_THAT(file.refusalOf(with(text, "0,1,-3", "0,1,-4")), HasSubstr("the index 3 but only 3 vertices"));
}

TEST_F(FbxInput, AnArrayCannotClaimMoreThanItsBytesCouldHold) {
  const std::string bytes = file.bytes({.binary = true, .deflate = true}), nine("Verticesd\x09\0\0\0", 13);
  EXPECT_THAT(file.refusalOf(with(bytes, nine, std::string("Verticesd\0\0\0\x01", 13))), HasSubstr("does not agree"));
  EXPECT_THAT(file.refusalOf(with(bytes, nine, std::string("Verticesd\x06\0\0\0", 13))),
              HasSubstr("does not decompress"));
}

TEST_F(FbxInput, NestingIsLimited) {
  const FbxRecord* parent = &node;
  for (int i = 0; i < 999; ++i) parent = &file.model("link", parent);
  EXPECT_EQ(file.import().nodes.size(), 1000u);
  file.model("link", parent);
  EXPECT_THAT(file.refusal(), HasSubstr("1000 levels of nodes"));

  FbxRecord* record = &geometry;
  for (int i = 0; i < 40; ++i) record = &(*record)["Inner"];
  EXPECT_THAT(file.refusal(), HasSubstr("32 levels of records"));
  EXPECT_THAT(file.refusalOf(file.bytes({.binary = true})), HasSubstr("32 levels of records"));
}

TEST_F(FbxInput, CyclesOfNodesAreBrokenAndNamed) {
  file.connect(node, &file.model("child", &node));
  const FbxRecord& adrift = file.object("Model", "adrift", "Null");
  file.connect(adrift, &adrift);
  const detail::ModelData model = file.import();
  EXPECT_EQ(model.nodes.size(), 2u);
  EXPECT_THAT(model.warnings, testing::AllOf(Mentions("its own ancestor"), Mentions("\"adrift\" is not connected")));
}

TEST_F(FbxInput, WhatIsNotReadIsNamed) {
  EXPECT_THAT(file.import().warnings, testing::IsEmpty());
  file.object("Geometry", "", "NurbsSurface", &file.model("vase"));
  file.object("Deformer", "", "VertexCacheDeformer", &geometry);
  file.object("Constraint", "follow", "Parent-Child");
  geometry.field("Smoothness", std::int64_t{2});
  file.curve(file.layer(file.take("take", 0, 1)), node, "Visibility", "Visibility", {{0, 1}, {1, 0}});
  EXPECT_THAT(file.import().warnings,
              testing::AllOf(Mentions("\"vase\" is NURBS"), Mentions("vertex cache"), Mentions("subdivision"),
                             Mentions("constraint \"follow\""), Mentions("\"Visibility\"")));
}

}  // namespace
}  // namespace tercet::test
