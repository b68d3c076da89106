#include <fmt/core.h>
#include <gmock/gmock.h>

#include <limits>

#include "import/gltf_file.h"

namespace tercet::test {
namespace {

using detail::ModelData;
using testing::ElementsAre;
using testing::HasSubstr;

// Empty when the file is accepted and holds GltfFile's triangle.
std::string outcome(const Result<ModelData>& result) {
  if (!result) return result.error().message();
  const std::vector<Vec3> triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  return result.value().meshes.at(0).at(0).positions == triangle ? "" : "misread";
}

TEST(GltfInput, ReadsTextAsPeopleSaveIt) {
  const GltfFile file;
  const std::string text =
      file.json("data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA");
  std::string crlf, utf16le = "\xff\xfe", utf16be = "\xfe\xff";
  for (const char c : text) {
    crlf += c == '\n' ? "\r\n" : std::string(1, c);
    utf16le += {c, '\0'};
    utf16be += {'\0', c};
  }
  for (const std::string& saved : {text, "\xef\xbb\xbf" + text, "\n " + text, crlf, utf16le, utf16be}) {
    EXPECT_EQ(outcome(file.importBytes(saved)), "");
  }
}

TEST(GltfInput, FindsFilesAsPeopleNameThem) {
  const std::pair<std::string, std::string> names[] = {
      {"a b.bin", "a%20b.bin"},   {"a b.bin", "a b.bin"},         {"a+b.bin", "a+b.bin"},     {"é.bin", "%C3%A9.bin"},
      {"é.bin", "é.bin"},         {"sub/a.bin", R"(sub\\a.bin)"}, {"Sub/A.BIN", "sub/a.bin"}, {"100%.bin", "100%.bin"},
      {"a%20b.bin", "a%20b.bin"}, {"$HOME*.bin", "$HOME*.bin"}};
  for (const auto& [name, uri] : names) {
    const GltfFile file;
    file.folder().write(name, file.buffer());
    EXPECT_EQ(outcome(file.importBytes(file.json(uri))), "") << uri;
  }
}

TEST(GltfInput, NamesTheFormatsThatAreRead) {
  const GltfFile file;
  for (const char* bytes : {"v 0 0 0\n", "solid cube", "{\"entities\": []}", "\x89PNG"}) {
    EXPECT_THAT(outcome(file.importBytes(bytes)), HasSubstr("that Tercet reads: glTF 2.0"));
  }
  EXPECT_THAT(outcome(file.importBytes("")), HasSubstr("model: is empty"));
  EXPECT_THAT(outcome(detail::importModel(file.folder() / "gone.glb")), HasSubstr("gone.glb: no such file"));
}

TEST(GltfInput, SaysTruncatedAtEveryLength) {
  const GltfFile file;
  const std::string text = file.json("a.bin");
  for (const std::string& whole : {file.glb(), text}) {
    for (std::size_t length = 1; length < whole.size(); ++length) {
      EXPECT_THAT(outcome(file.importBytes(whole.substr(0, length))), HasSubstr("truncated")) << length;
    }
  }
  for (std::size_t length = 0; length < file.buffer().size(); ++length) {
    file.folder().write("a.bin", file.buffer().substr(0, length));
    EXPECT_THAT(outcome(file.importBytes(text)), HasSubstr(fmt::format("truncated: \"a.bin\" has {} of", length)));
  }
}

TEST(GltfInput, SaysWhyABufferCannotBeRead) {
  const GltfFile file;
  EXPECT_THAT(outcome(file.importBytes(file.json("gone.bin"))), HasSubstr("\"gone.bin\": no such file"));
  EXPECT_THAT(outcome(file.importBytes(file.json("made-up://a.bin"))), HasSubstr("never fetched"));
  EXPECT_THAT(outcome(file.importBytes(file.json(""))), HasSubstr("has no \"uri\""));
}

TEST(GltfInput, GivesTheLineOfASyntaxError) {
  const GltfFile file;
  EXPECT_THAT(outcome(file.importBytes("{\r\n\"a\": 1,\r\n\"b\" 2\r\n}")), HasSubstr("model:3: is not valid JSON"));
  EXPECT_THAT(outcome(file.importBytes("{\n\"a\": \"caf\xe9 \"}")), HasSubstr("model:2: is not valid UTF-8"));
  EXPECT_THAT(outcome(file.importBytes("// tank\n" + file.json(""))), HasSubstr("model:1: holds a comment"));
  for (const std::string number : {"NaN", "nan", "-Infinity", "1e999"}) {
    EXPECT_THAT(outcome(file.importBytes("{\n\"a\": " + number + "}")), testing::ContainsRegex("model:2: .*infinite"));
  }
}

TEST(GltfInput, RefusesABadPropertyByName) {
  const std::string cases[][3] = {
      {"asset", "{'version':'1.0'}", "only glTF \"2.0\""},
      {"extensionsRequired", "['KHR_draco_mesh_compression']", "not supported: KHR_draco_mesh_compression"},
      {"scene", "0", "scene is 0, which is out of range"},
      {"nodes", "[{'mesh':1}]", "nodes[0].mesh is 1, which is out of range"},
      {"nodes", "[{'mesh':4294967296}]", "nodes[0].mesh must be a whole number"},
      {"nodes", "[{'mesh':'0'}]", "nodes[0].mesh must be a whole number"},
      {"nodes", "[{'scale':[1,1]}]", "nodes[0].scale must be a list of 3 numbers"},
      {"nodes", "[{'scale':[1,null,1]}]", "nodes[0].scale[1] must be a number"},
      {"nodes", "[{'scale':[1,1e39,1]}]", "infinite"},
      {"nodes", "[{'scale':[1e30,1,1],'children':[1]},{'scale':[1e30,1,1]}]", "nodes[1] has a transform so large"},
      {"nodes", "[{'rotation':[0,0,0,0]}]", "all zeros"},
      {"nodes", "[{'children':[0]}]", "cycle"},
      {"nodes", "[{},{'children':[2,0]},{'children':[1]}]", "cycle"},
      {"nodes", "[{'children':[2]},{'children':[2]},{}]", "nodes[2] has two parents"},
      {"scenes", "[{'nodes':[0,0]}]", "twice"},
      {"meshes", "[{'primitives':[{}]}]", "meshes[0].primitives[0] has no \"attributes\""},
      {"meshes", "[{'primitives':[{'attributes':{'POSITION':7}}]}]", "POSITION is 7, which is out of range"},
      {"meshes", "[{'primitives':[{'attributes':{},'mode':7}]}]", "mode must be one of"},
      {"materials", "[{'alphaMode':'blend'}]", "alphaMode must be one of"},
      {"bufferViews", "[{'buffer':0,'byteOffset':4,'byteLength':36}]", "bufferViews[0] is out of range"},
      {"bufferViews", "[{'buffer':0,'byteLength':36,'byteStride':4}]", "a byteStride of 4"},
      {"accessors", "[{'bufferView':0,'componentType':5126,'type':'VEC3','count':4}]", "accessors[0] is out of range"},
      {"accessors", "[{'bufferView':0,'componentType':5126,'type':'VEC2','count':3}]", "must have the type VEC3"}};
  for (const auto& [key, json, cause] : cases) EXPECT_THAT(GltfFile().set(key, json).refusal(), HasSubstr(cause));
}

TEST(GltfInput, RefusesBadVertexData) {
  GltfFile file;
  file.addData(bytesOf<std::uint16_t>({0, 1, 3}), kUnsignedShort, "SCALAR", 3);
  file.addFloats("VEC3", 3, {0, 0, 0, 0, std::numeric_limits<float>::quiet_NaN(), 0, 0, 0, 0});
  file.addFloats("VEC3", 1, {0, 0, 1});
  file.addAccessor(
      "'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,'values':{'bufferView':0},"
      "'indices':{'bufferView':1,'byteOffset':4,'componentType':5123}}");
  const std::pair<std::string, std::string> cases[] = {
      {"{'POSITION':0},'indices':1", "the index 3, which is out of range"},
      {"{'POSITION':0},'indices':0", "must hold unsigned integers"},
      {"{'POSITION':2}", "NaN or infinite number in element 1"},
      {"{'POSITION':0,'NORMAL':3}", "has 3 vertices, but accessors[3] (NORMAL) has 1"},
      {"{'POSITION':4}", "the sparse index 3, which is out of range"}};
  for (const auto& [json, cause] : cases)
    EXPECT_THAT(file.setPrimitive("'attributes':" + json).refusal(), HasSubstr(cause));
}

TEST(GltfInput, WarnsOfAnUnsupportedExtensionThatIsOnlyUsed) {
  EXPECT_THAT(GltfFile().set("extensionsUsed", "['KHR_texture_transform','KHR_materials_sheen']").model().warnings,
              ElementsAre(HasSubstr("KHR_materials_sheen is not supported")));
}

TEST(GltfLimits, BoundTheJson) {
  EXPECT_THAT(GltfFile().set("extras", std::string(100'000, '[')).refusal(), HasSubstr("deeper than the limit of 64"));
  EXPECT_THAT(GltfFile().set("nodes", "[" + repeated("{}", 250'001) + "]").refusal(), HasSubstr("250000 nodes"));
  EXPECT_THAT(GltfFile().set("nodes", "[{'name':'" + std::string(1025, 'a') + "'}]").refusal(), HasSubstr("1024"));
}

TEST(GltfLimits, BoundWhatASmallFileCanMultiply) {
  GltfFile file;
  file.addAccessor("'componentType':5126,'type':'VEC3','count':18000000");
  file.addAccessor("'componentType':5126,'type':'VEC3','count':300000");
  file.addAccessor("'componentType':5125,'type':'SCALAR','count':2100000");
  EXPECT_THAT(file.setPrimitive("'attributes':{'POSITION':1}").refusal(), HasSubstr("have no bufferView"));
  file.set("nodes", "[" + repeated("{'mesh':0}", 1001) + "]");
  EXPECT_THAT(file.setPrimitive("'attributes':{'POSITION':2}").refusal(), HasSubstr("30000000 vertices"));
  EXPECT_THAT(file.setPrimitive("'attributes':{'POSITION':0},'indices':3").refusal(), HasSubstr("150000000 indices"));
  file.set("meshes", "[{'primitives':[" + repeated("{'attributes':{}}", 1000) + "]}]");
  EXPECT_THAT(file.refusal(), HasSubstr("1000000 primitives"));
}

TEST(GltfCorpus, EveryFileImportsWithNoWarning) {
  const std::vector<std::filesystem::path> files = gltfCorpusFiles();
  if (files.empty()) GTEST_SKIP() << "no corpus at " << gltfCorpus();
  for (const std::filesystem::path& file : files) {
    const Result<ModelData> model = detail::importModel(file);
    ASSERT_TRUE(model) << model.error().message();
    EXPECT_FALSE(model.value().meshes.empty()) << file;
    EXPECT_THAT(model.value().warnings, testing::IsEmpty()) << file;
  }
}

TEST(GltfExtras, AreKeptAsWrittenForTheNodesThatAreShown) {
  const ModelData model =
      GltfFile()
          .set("nodes", "[{'extras': {'hidden': 1}}, {'mesh': 0, 'name': 'extras'}, {'extras': {'a': ['}', {}]}}]")
          .set("scenes", "[{'nodes': [2, 1], 'extras': {'solid': 0}}]")
          .model();
  ASSERT_EQ(model.nodeExtras.size(), 2u);
  EXPECT_EQ(model.nodeExtras[0].json, R"({"a": ["}", {}]})");
  EXPECT_EQ(model.nodeExtras[0].line, 0);
  EXPECT_EQ(model.nodeExtras[1].json, "");
  EXPECT_EQ(model.sceneExtras.json, R"({"solid": 0})");
}

}  // namespace
}  // namespace tercet::test
