#include "lights/dark_room.h"
#include "support/brute_force_partition.h"

namespace tercet::test {
namespace {

// It knows nothing of the engine's lights: it makes each from its number, as Swarm::addLights() does.
constexpr const char* kBruteForce = R"(
#include "atmosphere.hlsli"
float4 color;
float count, reach, spots;

float chance(uint light, uint field) {
  uint x = (light * 16 + field + 1) * 747796405u;
  x = (x ^ (x >> 15)) * 277803737u;
  return float((x ^ (x >> 13)) & 65535) / 65536;
}
float3 chances(uint light, uint field) {
  return float3(chance(light, field), chance(light, field + 1), chance(light, field + 2));
}

struct Fragment { float4 position : SV_Position; float3 world : TEXCOORD0; float3 normal : TEXCOORD1; };

Fragment vertexMain(Vertex v) {
  Fragment f;
  f.world = worldPosition(v);
  f.position = clipPosition(f.world);
  f.normal = worldNormal(v);
  return f;
}

float4 pixelMain(Fragment f) : SV_Target {
  float3 sum = 0;
  for (uint i = 0; i < uint(count); ++i) {
    float3 offset = chances(i, 0) * float3(60, 2, 60) + float3(-30, 0.3, -30) - f.world;
    float metres = length(offset), window = saturate(1 - pow(metres / (reach * (1 + chance(i, 3))), 4));
    float share = window * window * saturate(dot(normalize(f.normal), offset / metres)) / (metres * metres);
    if (spots > 0) {
      float outer = 0.2 + 1.3 * chance(i, 10);
      float cosine = dot(normalize(chances(i, 7) - float3(0.5, 0.8, 0.5)), -offset / metres);
      float within = saturate((cosine - cos(outer)) / (cos(0.8 * outer) - cos(outer)));
      share *= within * within;
    }
    sum += 0.3 * chances(i, 4) * share;
  }
  return finishLit(float4(sum, color.a), f.world);
})";

// Red is the number of lights in the pixel's cluster.
constexpr const char* kLightCounter = R"(
#include "lighting.hlsli"
struct Fragment { float4 position : SV_Position; float3 world : TEXCOORD0; };
Fragment vertexMain(Vertex v) {
  Fragment f;
  f.world = worldPosition(v);
  f.position = clipPosition(f.world);
  return f;
}
float4 pixelMain(Fragment f) : SV_Target { return float4(lightsNear(f.world) / 255.0, 1, 0, 1); })";

float chance(std::uint32_t light, std::uint32_t field) {
  std::uint32_t x = (light * 16 + field + 1) * 747796405u;
  x = (x ^ (x >> 15)) * 277803737u;
  return static_cast<float>((x ^ (x >> 13)) & 65535) / 65536;
}

Vec3 chances(std::uint32_t light, std::uint32_t field) {
  return {chance(light, field), chance(light, field + 1), chance(light, field + 2)};
}

// A thousand lights over a floor of 60 x 60 metres, with balls and a blended pane on it.
class Swarm : public Night {
 public:
  struct Options {
    float reach = 1.5f;
    bool spots = false;
    int threads = 1;
  };
  static constexpr std::uint32_t kLights = 1000;

  explicit Swarm(const Options& options) : Night(96, 64, options.threads), options_(options) {
    solids_.push_back(add(world.meshes().plane({60, 60})));
    for (std::uint32_t i = 0; i < 30; ++i)
      solids_.push_back(add(world.meshes().sphere(1, 8), (chances(i, 11) - 0.5f) * Vec3(40, 2, 40)));
    pane_ = add(world.meshes().plane({12, 12}), {4, 0.9f, 12});
    addLights();
    look({3, 9, 29}, {0, 0, 12});
  }

  const Image& shootWith(const EffectPtr& effect) {
    const ShaderVariables variables{
        {"count", Vec4(kLights)}, {"reach", Vec4(options_.reach)}, {"spots", Vec4(options_.spots ? 1 : 0)}};
    const MaterialPtr solid = chalk(world, {.variables = variables});
    for (const Ref<WorldObject>& object : solids_) object->setRenderer({object->mesh(), effect, solid});
    pane_->setRenderer(
        {pane_->mesh(), effect,
         chalk(world, {.color = {1, 1, 1, 0.5f}, .alphaMode = AlphaMode::Blend, .variables = variables})});
    return shoot();
  }

  // `share` of the pixels must be neither dark nor saturated.
  void expectBruteForcePicture(float share = 0.5f) {
    const Image clustered = shootWith(nullptr);
    const auto between = std::ranges::count_if(clustered.pixels, [](Pixel p) { return p.r > 4 && p.r < 250; });
    EXPECT_GT(static_cast<float>(between), share * static_cast<float>(clustered.pixels.size()));
    EXPECT_LE(largestDifference(clustered, shootWith(world.effects().create("brute", kBruteForce).value())), 1);
  }

  // The mean and the most, over the pixels that show something.
  std::pair<float, int> lightsInClusters() {
    int sum = 0, most = 0, count = 0;
    for (const Pixel pixel : shootWith(world.effects().create("counter", kLightCounter).value()).pixels) {
      sum += pixel.r;
      most = std::max<int>(most, pixel.r);
      count += pixel.g > 0 ? 1 : 0;
    }
    return {static_cast<float>(sum) / static_cast<float>(count), most};
  }

 private:
  void addLights() {
    for (std::uint32_t i = 0; i < kLights; ++i) {
      const float range = options_.reach * (1 + chance(i, 3));
      const Ref<Light> light = options_.spots ? spot(i, range) : point(range);
      light->setPosition(chances(i, 0) * Vec3(60, 2, 60) + Vec3(-30, 0.3f, -30));
      light->setColor(Color::from(Vec4(chances(i, 4), 1)));
      light->setIntensity(0.3f);
    }
  }

  Ref<Light> point(float range) {
    const Ref<PointLight> light = world.spawn<PointLight>();
    light->setRange(range);
    return light;
  }

  Ref<Light> spot(std::uint32_t i, float range) {
    const Ref<SpotLight> light = world.spawn<SpotLight>();
    light->setRange(range);
    light->setRotation(lookRotation(chances(i, 7) - Vec3(0.5f, 0.8f, 0.5f)));
    light->setOuterAngle(0.2f + 1.3f * chance(i, 10));
    light->setInnerAngle(0.8f * light->outerAngle());
    return light;
  }

  Options options_;
  std::vector<Ref<WorldObject>> solids_;
  Ref<WorldObject> pane_;
};

TEST(Clusters, AThousandPointLightsGiveThePictureOfABruteForceShaderWithFewInEach) {
  Swarm swarm({});
  swarm.look({0, 42, 34}, {0, 0, 6});
  swarm.expectBruteForcePicture(0.3f);
  EXPECT_EQ(swarm.stats.visibleLights, Swarm::kLights);
  const auto [mean, most] = swarm.lightsInClusters();
  EXPECT_GT(mean, 3);
  EXPECT_LT(mean, 15);
  EXPECT_LT(most, 40);

  swarm.look({1, 1.5f, 16}, {-4, 0, 11});
  swarm.expectBruteForcePicture();
  EXPECT_LT(swarm.stats.visibleLights, Swarm::kLights * 3 / 4);
  EXPECT_LT(swarm.lightsInClusters().first, 10);
}

TEST(Clusters, SoDoSpotLights) {
  Swarm swarm({.reach = 4, .spots = true});
  swarm.expectBruteForcePicture(0.4f);
  EXPECT_LT(swarm.lightsInClusters().first, 30);
}

TEST(Clusters, ServeOrthographicCamerasAndViewports) {
  Swarm swarm({});
  swarm.world.camera()->setViewport({{0, 0}, {0.3f, 1}});
  const Ref<Camera> second = swarm.world.spawn<Camera>();
  second->setOrthographic(14, -20, 40);
  second->setViewport({{0.3f, 0.1f}, {0.7f, 0.9f}});
  second->setPosition({2, 1, 10});
  second->lookAt({0, -1, 7});
  swarm.world.addCamera(second);
  swarm.expectBruteForcePicture();
  EXPECT_LT(swarm.lightsInClusters().first, 8);
}

TEST(Clusters, HoldEveryLightWhenAllReachEverywhere) {
  Swarm swarm({.reach = 100});
  swarm.expectBruteForcePicture(0.2f);
  EXPECT_EQ(swarm.lightsInClusters().first, 255);
  EXPECT_LT(swarm.stats.bytesSent, 5'000'000u);
}

TEST(Clusters, GiveOnePictureWithAnyPartitionOrThreadCount) {
  Swarm usual({}), other({.threads = 2});
  const Image picture = usual.shootWith(nullptr);
  for (const PartitionFactory& factory :
       {PartitionFactory(makeOctree), PartitionFactory([] { return std::make_unique<BruteForcePartition>(); })}) {
    other.world.setPartition(factory);
    EXPECT_EQ(largestDifference(other.shootWith(nullptr), picture), 0);
    EXPECT_EQ(other.stats.visibleLights, usual.stats.visibleLights);
  }
}

}  // namespace
}  // namespace tercet::test
