#include <gmock/gmock.h>

#include "reflect/wrong_names.h"
#include "support/world_fixture.h"

namespace tercet::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

enum class Pace : std::uint8_t { Slow = 1, Fast = 5 };

// Nothing spawns this or Mammal, and only its name spawns a Wolf.
class Animal : public WorldObject {
 public:
  int legs = 4;
  Output<> onFed;
  virtual void feed() = 0;

  static void reflect(Class<Animal>& c) {
    c.help("It eats.").property("legs", &Animal::legs, {.help = "Any number.", .min = 0, .max = 8});
    c.input("Feed", &Animal::feed).output("OnFed", &Animal::onFed);
  }
};

class Silent : public Animal {};

class Mammal : public Silent {
 public:
  Pace pace = Pace::Slow;
  static void reflect(Class<Mammal>& c) {
    c.property("pace", &Mammal::pace, {.choices = {{"slow", Pace::Slow}, {"fast", Pace::Fast}}});
  }
};

struct Tagged {
  virtual ~Tagged() = default;
  std::string tag = "none";
};

class GreyWolf : public Tagged, public Mammal {
 public:
  int meals = 0, legsAtSpawn = -1;
  void feed() override { ++meals; }
  void onSpawn() override { legsAtSpawn = legs; }

  static void reflect(Class<GreyWolf>& c) {
    c.property("legs", &GreyWolf::legs, {.max = 4}).property("tag", &GreyWolf::tag);
    c.property("meals", &GreyWolf::meals, {.readOnly = true});
  }
};

class Cub : public GreyWolf {};

class Sampler : public Node {
 public:
  bool flag = false;
  std::uint8_t small = 0;
  std::int64_t large = 0;
  float share = 0, turn = 0;
  Vec2 flat{0};
  Color tint;
  Ref<Animal> pet;
  Shape outline;

  int even() const { return even_; }
  Result<void> setEven(int number) {
    if (number % 2 != 0) return Error{.cause = "it is odd"};
    even_ = number;
    return {};
  }

  static void reflect(Class<Sampler>& c) {
    c.property("flag", &Sampler::flag).property("small", &Sampler::small).property("large", &Sampler::large);
    c.property("share", &Sampler::share, {.min = 0.1, .max = 0.3}).property("flat", &Sampler::flat);
    c.property("turn", &Sampler::turn, {.min = 0, .max = kPi, .angle = true}).property("tint", &Sampler::tint);
    c.property("pet", &Sampler::pet).property("outline", &Sampler::outline);
    c.property("even", &Sampler::even, &Sampler::setEven);
    c.property("half", [](const Sampler& sampler) { return sampler.even_ / 2; });
  }

 private:
  int even_ = 0;
};

template <int N>
class Twin : public Node {
 public:
  static void reflect(Class<Twin>&) {}
};

class Lookout : public Node {
 public:
  static void reflect(Class<Lookout>& c) { c.name("Geometry"); }
};

const ClassView& named(std::string_view name) { return *findClass(name).value(); }

class Classes : public WorldFixture {
 protected:
  // The property after it has been set, or the error.
  std::string afterSetting(Spatial& object, std::string_view name, const Value& value) {
    const Result<Value> before = getProperty(object, name);
    const Result<void> set = setProperty(object, name, value);
    if (set) return getProperty(object, name).value().text();
    if (before) EXPECT_EQ(getProperty(object, name).value().text(), before.value().text());
    return set.error().cause;
  }

  Ref<Sampler> sampler = world.spawn<Sampler>("s");
};

TEST_F(Classes, ASubclassHasAllThatItsBasesDeclareThroughAnyDepth) {
  Log chain;
  for (const ClassView* view = &named("grey_wolf"); view; view = view->base()) chain.push_back(view->name());
  EXPECT_EQ(chain, (Log{"grey_wolf", "mammal", "animal", "object", "tercet.geometry", "node", "spatial"}));

  const ClassView& wolf = named("GREY_WOLF");
  EXPECT_EQ(wolf.property("Pace")->owner, &named("mammal"));
  EXPECT_EQ(wolf.output("onfed")->owner, &named("animal"));
  EXPECT_EQ(wolf.properties().front().name, "position");
  EXPECT_EQ(named("animal").property("pace"), nullptr);
  EXPECT_EQ(named("animal").help(), "It eats.");
  EXPECT_EQ(named("animal").property("legs")->help, "Any number.");
  EXPECT_TRUE(wolf.isA(named("animal")));
  EXPECT_FALSE(named("animal").isA(wolf));
}

TEST_F(Classes, AMemberDeclaredAgainTakesThePlaceOfTheBases) {
  EXPECT_EQ(named("grey_wolf").properties().size(), named("mammal").properties().size() + 2);
  EXPECT_EQ(named("grey_wolf").property("legs")->type.max, 4);
  EXPECT_EQ(named("mammal").property("legs")->type.max, 8);
}

TEST_F(Classes, AClassWithNoReflectHasItsBases) {
  const Ref<Cub> cub = world.spawn<Cub>();
  EXPECT_EQ(&classOf(*cub), &named("grey_wolf"));
  EXPECT_EQ(afterSetting(*cub, "tag", "pup"), "\"pup\"");
  EXPECT_EQ(cub->tag, "pup");
  ASSERT_TRUE(world.send(cub, "feed"));
  engine.tick();
  EXPECT_EQ(cub->meals, 1);
  EXPECT_EQ(classOf(*probe("plain")).name(), "object");
}

TEST_F(Classes, ALoaderSetsPropertiesBeforeOnSpawn) {
  EXPECT_EQ(world.spawnClass("grey_wolf").value().as<GreyWolf>()->legsAtSpawn, 4);
  const auto wolf = world.spawnClass("Grey_Wolf", "akela", OnSpawn::LeaveToCaller).value().as<GreyWolf>();
  EXPECT_EQ(world.find<GreyWolf>("akela"), wolf);
  EXPECT_EQ(wolf->legsAtSpawn, -1);
  ASSERT_TRUE(setProperty(*wolf, "legs", 3));
  wolf->onSpawn();
  EXPECT_EQ(wolf->legsAtSpawn, 3);
}

TEST_F(Classes, AClassThatCannotBeSpawnedGivesAnErrorAndNoObject) {
  const std::size_t before = world.objectCount();
  EXPECT_THAT(world.spawnClass("animal").error().cause, HasSubstr("no public default constructor"));
  EXPECT_THAT(world.spawnClass("graywolf").error().cause,
              HasSubstr(R"(no class "graywolf". Did you mean "grey_wolf"?)"));
  addClass<Twin<1>>();
  addClass<Twin<2>>();
  EXPECT_THAT(world.spawnClass("twin").error().cause, StartsWith("two classes are named \"twin\""));
  EXPECT_EQ(world.objectCount(), before);
}

TEST_F(Classes, AGamesClassWinsOverABuiltInOfTheSameName) {
  EXPECT_TRUE(world.spawnClass("geometry").value().as<Lookout>());
  EXPECT_TRUE(world.spawnClass("tercet.geometry").value().as<Geometry>());
  EXPECT_TRUE(world.spawnClass("tercet.camera").value().as<Camera>());
  EXPECT_TRUE(std::ranges::is_sorted(allClasses(), {}, &ClassView::name));
}

TEST_F(Classes, EachKindOfValueIsSetAndGotByName) {
  const Ref<Cub> cub = world.spawn<Cub>("cub");
  EXPECT_EQ(afterSetting(*sampler, "FLAG", true), "true");
  EXPECT_EQ(afterSetting(*sampler, "small", 255.0f), "255");
  EXPECT_EQ(afterSetting(*sampler, "large", 9007199254740993), "9007199254740993");
  EXPECT_EQ(afterSetting(*sampler, "share", 0.3f), "0.3");
  EXPECT_EQ(afterSetting(*sampler, "turn", 2), "2");
  EXPECT_EQ(afterSetting(*sampler, "flat", Vec2(1, 2)), "(1, 2)");
  EXPECT_EQ(afterSetting(*sampler, "tint", Color{1, 0, 0}), "colour (1, 0, 0, 1)");
  EXPECT_EQ(afterSetting(*sampler, "rotation", Quat(0, 0, 2, 0)), "rotation (0, 1, 0, 0)");
  EXPECT_EQ(afterSetting(*sampler, "pet", cub), "/cub");
  EXPECT_EQ(afterSetting(*sampler, "outline", Shape::sphere(2)), "a shape");
  EXPECT_EQ(afterSetting(*sampler, "even", 6), "6");
  EXPECT_EQ(getProperty(*sampler, "half").value(), Value(3));
  EXPECT_EQ(sampler->pet, cub);
  EXPECT_EQ(sampler->outline, Shape::sphere(2));

  EXPECT_EQ(afterSetting(*cub, "pace", "FAST"), "\"fast\"");
  EXPECT_EQ(cub->pace, Pace::Fast);
  EXPECT_EQ(afterSetting(*cub, "pace", Pace::Slow), "\"slow\"");
  ASSERT_TRUE(setProperty(*cub, "mesh", world.meshes().box()));
  EXPECT_EQ(cub->mesh(), world.meshes().box());
}

TEST_F(Classes, ABadValueGivesAnErrorAndChangesNothing) {
  const auto why = [&](std::string_view name, const Value& value) {
    const std::string message = afterSetting(*sampler, name, value);
    return message.substr(message.find(": ") + 2);
  };
  EXPECT_EQ(afterSetting(*sampler, "flag", 1), R"(cannot set "flag" of "s" (sampler): expected true or false, not 1)");
  EXPECT_EQ(why("small", 256), "expected a whole number from 0 to 255, not 256");
  EXPECT_EQ(why("large", 1.5f), "expected a whole number, not 1.5");
  EXPECT_EQ(why("large", 1e30f), "expected a whole number, not 1e+30");
  EXPECT_EQ(why("even", 1LL << 40), "expected a whole number, not 1099511627776, which is too large");
  EXPECT_EQ(why("share", "0.2"), "expected a number from 0.1 to 0.3, not \"0.2\"");
  EXPECT_EQ(why("turn", radians(200.0f)), "expected a number from 0 to 180 degrees, not 200");
  EXPECT_EQ(why("position", Vec3(0, NAN, 0)), "expected three numbers, not (0, nan, 0)");
  EXPECT_EQ(why("rotation", Quat(0, 0, 0, 0)), "expected a rotation, not rotation (0, 0, 0, 0)");
  EXPECT_EQ(why("pet", sampler), "expected an object of class \"animal\", not /s");
  EXPECT_EQ(why("even", 3), "it is odd");
  EXPECT_EQ(why("half", 3), "it is read-only");
  EXPECT_THAT(afterSetting(*sampler, "smal", 3), HasSubstr(R"(Did you mean "small"? Its properties: flag, small)"));
  EXPECT_THAT(afterSetting(*world.spawn<Cub>(), "pace", 2), HasSubstr(R"(expected one of "slow", "fast", not 2)"));

  Engine other = Engine::create({.backend = Backend::Null}).value();
  EXPECT_EQ(why("pet", other.world().spawn<Cub>()), "that object is in another world");
}

TEST_F(Classes, NoValueStopsTheProgramAndEveryBuiltInTakesBackItsOwn) {
  const Value values[] = {
      {},     true,     0,  -1,      2,        1LL << 62,        1e-30f,         -0.5f,     3.0f,    3e38f,
      -3e38f, INFINITY, "", Vec3(0), Vec3(-2), Quat(1, 1, 1, 1), Ref<Spatial>(), MeshPtr(), Shape(), Shape::box()};
  for (const ClassView* view : allClasses()) {
    if (!view->builtIn() || !view->spawnable()) continue;
    const Ref<Spatial> object = world.spawnClass(view->name()).value(), copy = world.spawnClass(view->name()).value();
    for (const PropertyView& property : view->properties()) {
      for (const Value& value : values) static_cast<void>(property.set(*object, value));
    }
    for (const PropertyView& property : view->properties()) {
      EXPECT_TRUE(property.state() || !property.help.empty()) << view->name() << "." << property.name;
      if (!property.readOnly())
        EXPECT_TRUE(property.set(*copy, property.get(*object))) << view->name() << "." << property.name;
    }
  }
}

TEST_F(Classes, ACamerasPropertiesReachAnyLensAndItsInputActivatesIt) {
  const Ref<Camera> camera = world.spawn<Camera>();
  EXPECT_EQ(afterSetting(*camera, "nearDistance", 2000), "2000");
  EXPECT_THAT(afterSetting(*camera, "farDistance", 5), HasSubstr("beyond the near distance, which is 2000"));
  EXPECT_THAT(afterSetting(*camera, "nearDistance", -1), HasSubstr("above 0"));
  EXPECT_EQ(afterSetting(*camera, "orthographicHeight", 20), "20");
  EXPECT_EQ(afterSetting(*camera, "nearDistance", -1), "-1");
  EXPECT_TRUE(camera->lens().orthographic);
  EXPECT_EQ(afterSetting(*camera, "fieldOfView", 1), "1");
  EXPECT_FALSE(camera->lens().orthographic);

  ASSERT_TRUE(world.send(camera, "Activate"));
  ASSERT_TRUE(world.send(world.root(), "Kill"));
  engine.tick();
  EXPECT_EQ(world.camera(), camera);
}

TEST_F(Classes, TheHashFollowsPropertiesAndQueuedEvents) {
  const std::uint64_t atFirst = world.hash();
  sampler->flag = true;
  EXPECT_NE(world.hash(), atFirst);
  sampler->flag = false;
  EXPECT_EQ(world.hash(), atFirst);

  const auto hashWithEvent = [&](Vec3 place, float delay) {
    EXPECT_TRUE(world.send(sampler, "Teleport", place, {.delay = delay, .caller = sampler}));
    const std::uint64_t hash = world.hash();
    world.cancelDeliveries(sampler);
    return hash;
  };
  const std::set hashes{atFirst, hashWithEvent(kUp, 1), hashWithEvent(kUp, 2), hashWithEvent(kRight, 1)};
  EXPECT_EQ(hashes.size(), 4U);
  EXPECT_TRUE(hashes.contains(hashWithEvent(kUp, 1)));
  EXPECT_EQ(world.hash(), atFirst);
}

TEST(WrongNames, TheNearestIsOfferedOnlyIfItIsNear) {
  const std::string names[] = {"Open", "Close", "OnOpened", "Lock", "Unlock"};
  EXPECT_EQ(detail::nearestName("Opne", names), "Open");
  EXPECT_EQ(detail::nearestName("on_opened", names), "OnOpened");
  EXPECT_EQ(detail::nearestName("unlok", names), "Unlock");
  EXPECT_EQ(detail::nearestName("CloseTheDoor", names), "Close");
  EXPECT_EQ(detail::nearestName("Explode", names), "");
  EXPECT_EQ(detail::nearestName(std::string(1000000, 'x'), names), "");
  EXPECT_EQ(detail::hasNo("{}", "input", "inputs", "Opne", std::span(names).first(2)),
            R"({} has no input "Opne". Did you mean "Open"? Its inputs: Open, Close.)");
}

}  // namespace
}  // namespace tercet::test
