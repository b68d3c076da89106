#include <fmt/core.h>

#include "levels/level_fixture.h"

namespace tercet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

// Each prefab holds `width` of the next.
std::string chainOfPrefabs(int length, int width) {
  std::string text = "'prefabs': {";
  for (int i = 0; i < length; ++i) {
    text += fmt::format("'p{}': {{'children': [", i);
    for (int j = 0; j < width; ++j) text += fmt::format("{}{{'prefab': 'p{}'}}", j == 0 ? "" : ", ", i + 1);
    text += "]}, ";
  }
  return text + fmt::format("'p{}': {{}}}}", length);
}

TEST_F(Levels, MistakesInTheAtmosphereAreNamed) {
  EXPECT_THAT(
      mistakesIn(R"({'version': 1,
    'sky': {'kind': 'procedral',
      'picture': 'nowhere.hdr',
      'intensty': 2},
    'fog': {'falloff': -1},
    'toneMapping': 'aces',
    'exposure': 'bright',
    'sun': {'shadowDistance': -5}})"),
      ElementsAre(StartsWith(R"(2: "kind" cannot be "procedral". Did you mean "procedural"?)"),
                  StartsWith(R"(3: the image "nowhere.hdr" cannot be loaded)"),
                  StartsWith(R"(4: the sky has no key "intensty". Did you mean "intensity"?)"),
                  R"(5: the fog needs a "density")", R"(5: "falloff" must be 0 or more, not -1)",
                  StartsWith(R"(6: "toneMapping" cannot be "aces")"), R"(7: "exposure" must be a number, not "bright")",
                  R"(8: "shadowDistance" must be 0 or more, not -5)"));
  EXPECT_THAT(mistakesIn("{'version': 1, 'sky': {'kind': 'picture'}}"),
              ElementsAre(R"(1: a sky of that kind needs a "picture")"));
}

TEST_F(Levels, EveryMistakeIsFoundAtOnceWithItsLineAndTheNearestName) {
  EXPECT_THAT(
      mistakesIn(R"({'version': 1, 'objects': [
    {'class': 'dor'},
    {'class': 'door', 'name': 'gate', 'properties': {'sped': 1,
      'locked': 'yes'}},
    {'class': 'switch', 'connections': [
      {'output': 'OnPresed', 'target': 'gate', 'input': 'Open'},
      {'output': 'OnPressed', 'target': 'gaet', 'input': 'Open'},
      {'output': 'OnPressed', 'target': 'gate', 'input': 'Opne'},
      {'output': 'OnPressed', 'target': 'gate', 'input': 'SetSpeed', 'parameter': 'fast'},
      {'output': 'OnPressed', 'target': 'gate', 'input': 'SetSpeed'},
      {'output': 'OnPressed', 'target': '!activator', 'input': 'Kil'}]},
    {'mesh': 'levle.json', 'postion': [0, 0, 0]},
    {'prefab': 'nothing'}]})"),
      ElementsAre(StartsWith(R"(2: this program has no class "dor". Did you mean "door"?)"),
                  StartsWith(R"(3: "gate" (door) has no property "sped". Did you mean "speed"?)"),
                  R"(4: "locked" must be true or false, not "yes")",
                  StartsWith(R"(6: an unnamed switch has no output "OnPresed". Did you mean "OnPressed"?)"),
                  R"(7: no object is named "gaet". Did you mean "gate"?)",
                  StartsWith(R"(8: "gate" (door) has no input "Opne". Did you mean "Open"? Its inputs: )"),
                  R"(9: "parameter" must be a number, not "fast")",
                  HasSubstr(R"(10: "gate" (door): the input "SetSpeed" takes a number)"),
                  R"(11: no class has an input "Kil". Did you mean "Kill"?)",
                  HasSubstr(R"(12: an unnamed object has no key "postion". Did you mean "position"?)"),
                  testing::AllOf(HasSubstr("12: the model \"levle.json\""), HasSubstr(R"(Did you mean "level.json"?)")),
                  R"(13: level.json has no prefab "nothing".)"));
}

TEST_F(Levels, EachBadValueHasOneMessageThatNamesItsCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"{'name': 'a', 'NAME': 'b'}", R"("NAME" is given twice)"},
      {"{'position': [0, 0, 0], 'properties': {'position': [1, 1, 1]}}", R"("position" is given twice)"},
      {"{'class': 'door', 'speed': 1}", R"("speed" is a property; put it in "properties")"},
      {"{'class': 'door', 'properties': {'state': 'open'}}", "is read-only"},
      {"{'class': 'base_door'}", "no public default constructor"},
      {"{'class': 'swinging_door', 'properties': {'hinge': 'lfet'}}", R"(Did you mean "left"?)"},
      {"{'class': 'counter', 'properties': {'max': 1.5}}", "must be a whole number"},
      {"{'class': 'counter', 'properties': {'max': 1e12}}", "must be a whole number"},
      {"{'class': 'spatial', 'children': [{}]}", "cannot have children"},
      {"{'class': 'camera', 'properties': {'farDistance': 0.01}}", "beyond the near distance"},
      {"{'class': 'turret', 'properties': {'motto': 'rude'}}", "that is rude"},
      {"{'class': 'turret', 'name': 't', 'properties': {'ammunition': 't'}}",
       R"(must be an object of class "counter")"},
      {"{'class': 'relay', 'spawns': 'p'}", R"(cannot have "spawns")"},
      {"{'children': [{'existing': true}]}", "makes no such part"},
      {"{'position': [1e39, 0, 0]}", "must be a list of 3 numbers"},
      {"{'rotation': [0, 0, 0, 0]}", "a quaternion of length 1"},
      {"{'properties': {'bounce': 2}}", "from 0 to 1"},
      {"{'material': '#12345'}", "must be a colour"},
      {"{'material': {'colorMap': ['ff']}}", "a row of pixels"},
      {"{'mesh': 'spere'}", R"(Did you mean "sphere"?)"},
      {"{'mesh': {'box': [1, -1, 1]}}", "from 0 to 1e9 metres"},
      {"{'mesh': {'sphere': 1, 'segments': 2}}", "from 3 to 1024"},
      {"{'mesh': {'box': 1, 'sphere': 1}}", "cannot be both"},
      {"{'mesh': {'terrain': [[1, 2], [3]]}}", "a list of 2 numbers"},
      {"{'mesh': {'parts': [{'positions': [0, 0, 0], 'indices': [0, 0, 1]}]}}", "from 0 to 0"},
      {"{'mesh': {'parts': [{'positions': [0, 0, 0]}]}}", "not a multiple of 3"},
      {"{'shape': 'mesh'}", R"(has no "mesh" to fit its shape to)"},
      {"{'shape': {'triangles': [0, 0, 0]}}", "do not make whole triangles"},
      {"{'effect': {'hlsl': 'nonsense'}}", "does not compile"},
      {"{'id': 1}, {'id': 1}", "two objects have the id 1"},
      {"{'prefab': 'p', 'overrides': {'lmap': {}}}", R"(Did you mean "lamp"?)"},
      {"{'prefab': 'p', 'class': 'door'}", "cannot have both"},
      {"7", "must be an object"}};
  for (const auto& [object, cause] : cases) {
    EXPECT_THAT(mistakesIn(withObjects(object, "'prefabs': {'p': {'children': [{'name': 'lamp'}]}}")),
                ElementsAre(HasSubstr(cause)))
        << object;
  }
}

TEST_F(Levels, BadConnectionsNameTheirCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"'target': 'r', 'input': 'Trigger', 'delay': -1", "from 0 up"},
      {"'target': 'r', 'input': 'Trigger', 'times': 0", "from 1 to"},
      {"'target': 'r', 'input': 'Trigger', 'parameter': 1", "takes no parameter"},
      {"'target': '!slef', 'input': 'Trigger'", R"(Did you mean "!self"?)"},
      {"'target': '!self', 'input': 'Open'", R"((relay) has no input "Open")"},
      {"'target': 'r*', 'input': 'Trigger'", R"("rock" (object) has no input "Trigger")"},
      {"'target': 'x*', 'input': 'Kill'", R"(no object is named "x*")"},
      {"'target': {'id': 4}, 'input': 'Kill'", "no object has the id 4"},
      {"'input': 'Kill'", R"(needs a "target")"}};
  for (const auto& [route, cause] : cases) {
    const std::string relay =
        fmt::format("{{'class': 'relay', 'name': 'r', 'connections': [{{'output': 'OnTrigger', {}}}]}}", route);
    EXPECT_THAT(mistakesIn(withObjects(relay + ", {'name': 'rock'}")), ElementsAre(HasSubstr(cause))) << route;
  }
}

TEST_F(Levels, BadFilesNameTheirLineAndCause) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "1: is empty"},
      {"[]", "1: a level is an object"},
      {"{}", R"(1: a level needs "version": 1)"},
      {"{\n'version': 2, 'novelty': 1}", "2: is a level of version 2; this Tercet reads version 1"},
      {"{'version': 1,\n'objects': [\n{}", "3: ends before the [ of line 2 is closed"},
      {"{'version': 1,\n'objects': [{},\n]}", "3: has a comma before the closing ]"},
      {"{'version': 1\n'objects': []}", "Is a comma missing"},
      {"{'version': 1,\n'objects': [{'mesh': 'art\\crate.glb'}]}", "2: has a single \\"},
      {"{'version': 1,\n'objects': [{'name': '\xe9'}]}", "2: is not valid UTF-8"},
      {"{'version': 1, 'gravity': [0,NaN, 0]}", "1: is not valid JSON: NaN is not a finite number"},
      {"{'version': 1, 'gravity': [1e999]}", "1: holds a number that is too large"},
      {std::string("{'version': 1}\0{", 16), "1: holds a zero byte"},
      {"{'version': 1, 'x': " + std::string(1'000'000, '['), "nested deeper than the limit of 256"}};
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(mistakesIn(text), ElementsAre(HasSubstr(cause))) << text.substr(0, 60);
  EXPECT_THAT(loadLevel(world, "absent.json").error().message(), StartsWith("absent.json: no such file"));
}

TEST_F(Levels, NamesThatWillExistInPlayAreKnown) {
  world.spawn<Counter>("score");
  std::string connections;
  for (const char* target : {"score", "ball", "boss", "player"}) {
    connections += fmt::format("{}{{'output': 'OnTrigger', 'target': '{}', 'input': 'Kill'}}",
                               connections.empty() ? "" : ",", target);
  }
  const std::string relay = "{'class': 'relay', 'connections': [" + connections + "]}";
  const std::string prefabs = "'prefabs': {'p': {'name': 'ball'}}";
  EXPECT_THAT(mistakesIn(withObjects(relay + ", {'class': 'spawner', 'spawns': 'p'}, {'class': 'player_start'}",
                                     prefabs + ", 'external': ['boss']")),
              IsEmpty());
  EXPECT_THAT(mistakesIn(withObjects(relay, prefabs)),
              ElementsAre(HasSubstr("ball"), HasSubstr("boss"), HasSubstr("player")));
}

TEST_F(Levels, AMistakeInAPrefabIsGivenOnceInItsOwnFileUsedOrNot) {
  folder.write("parts.json", json("{'version': 1, 'prefabs': {\n'p': {'scale': 'big'}}}"));
  folder.write("level.json", json(withObjects("{'prefab': 'parts.json#p'}, {'prefab': 'parts.json#p'}")));
  for (const char* file : {"level.json", "parts.json"}) {
    const std::vector<Error> mistakes = checkLevel(world, file);
    ASSERT_EQ(mistakes.size(), 1u);
    EXPECT_THAT(mistakes[0].message(), HasSubstr("parts.json:2: \"scale\" must be"));
  }
}

TEST_F(Levels, APrefabThatIncludesItselfIsRefused) {
  EXPECT_THAT(mistakesIn(withObjects("", "'prefabs': {'a': {'prefab': 'B'}, 'b': {'children': [{'prefab': 'a'}]}}")),
              ElementsAre(HasSubstr("includes itself: a -> b -> a")));
  EXPECT_THAT(mistakesIn(withObjects("{'prefab': 'a'}", "'prefabs': {'a': {'class': 'spawner', 'spawns': 'a'}}")),
              ElementsAre(HasSubstr("includes itself")));
  folder.write("sub/other.json", json(withObjects("{'prefab': '..\\\\sub/../LEVEL.json'}")));
  EXPECT_THAT(mistakesIn(withObjects("{'prefab': 'sub/other.json'}")),
              ElementsAre(HasSubstr("itself: level -> other -> level")));
  std::filesystem::create_symlink("level.json", folder / "link.json");
  EXPECT_THAT(mistakesIn(withObjects("{'prefab': 'link.json'}")), ElementsAre(HasSubstr("includes itself")));
}

TEST_F(Levels, NestingAndExpansionStopAtTheirLimits) {
  EXPECT_THAT(mistakesIn(withObjects("{'prefab': 'p0'}", chainOfPrefabs(31, 1))), IsEmpty());
  EXPECT_THAT(mistakesIn(withObjects("{'prefab': 'p0'}", chainOfPrefabs(32, 1))),
              ElementsAre(HasSubstr("limit of 32")));
  EXPECT_THAT(mistakesIn(withObjects("{'prefab': 'p0'}", chainOfPrefabs(30, 10))),
              ElementsAre(HasSubstr("more than 2000000 objects")));
  std::string tower = "{}";
  for (int depth = 1; depth < 100; ++depth) tower.insert(0, "{'children': [").append("]}");
  EXPECT_THAT(mistakesIn(withObjects(tower)), IsEmpty());
  EXPECT_THAT(mistakesIn(withObjects("{'children': [" + tower + "]}")), ElementsAre(HasSubstr("limit of 100")));
}

TEST_F(Levels, AFailedLoadLeavesTheWorldAsItWasNowAndLater) {
  Engine untouched = freshEngine();
  const std::string good = withObjects("{'class': 'timer', 'properties': {'maxInterval': 2}}");
  folder.write("good.json", json(good));
  for (const char* last : {"{'mesh': 'absent.glb'}", "{'class': 'turret', 'properties': {'motto': 'rude'}}"}) {
    folder.write(
        "bad.json",
        json(withObjects(
            std::string("{'class': 'relay', 'name': 'early'}, {'class': 'camera', 'existing': true, 'scale': 2},") +
                last,
            "'background': '#ffffff', 'gravity': [0, 0, 0]")));
    EXPECT_FALSE(loadLevel(world, "bad.json"));
  }
  EXPECT_EQ(world.objectCount(), 2u);
  EXPECT_EQ(world.background(), untouched.world().background());
  EXPECT_EQ(world.physics().gravity(), untouched.world().physics().gravity());
  for (Engine* each : {&engine, &untouched}) {
    loadInto(each->world(), "good.json");
    each->tick(5);
  }
  EXPECT_EQ(world.hash(), untouched.world().hash());
}

}  // namespace
}  // namespace tercet::test
