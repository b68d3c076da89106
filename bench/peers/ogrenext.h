// The five basic workloads on Ogre-Next. ogrenext.cpp lists the variants.
// Some installations lack Ogre's shader templates, so the two stock Hlms classes run the short ones
// below. Shading therefore follows WORKLOADS.md, and is not what either class normally produces.
#pragma once

#include <Compositor/OgreCompositorManager2.h>
#include <Compositor/OgreCompositorNodeDef.h>
#include <Compositor/OgreCompositorWorkspaceDef.h>
#include <Compositor/Pass/PassScene/OgreCompositorPassSceneDef.h>
#include <OgreArchive.h>
#include <OgreCamera.h>
#include <OgreHlmsManager.h>
#include <OgreHlmsPbs.h>
#include <OgreHlmsPbsDatablock.h>
#include <OgreHlmsUnlit.h>
#include <OgreHlmsUnlitDatablock.h>
#include <OgreImage2.h>
#include <OgreItem.h>
#include <OgreLogManager.h>
#include <OgreMesh2.h>
#include <OgreMeshManager2.h>
#include <OgreRenderQueue.h>
#include <OgreRoot.h>
#include <OgreSubMesh2.h>
#include <OgreTextureBox.h>
#include <OgreWindow.h>
#include <Threading/OgreUniformScalableTask.h>
#include <Vao/OgreVaoManager.h>
#include <sched.h>

#include <map>

#include "harness.h"

using namespace bench;

static Ogre::Vector3 vec(Vec3 v) { return {v.x, v.y, v.z}; }
static Ogre::Quaternion quat(Quat q) { return {q.w, q.x, q.y, q.z}; }
static Ogre::ColourValue rgb(Vec3 v) { return Ogre::ColourValue(v.x, v.y, v.z); }

constexpr int kQueue = 10;  // the render queue in which an Item starts

// Reads the buffers that HlmsPbs and HlmsUnlit fill. Their matrices are stored by rows.
static const char* kVertexShader = R"(
in vec4 vertex;
in vec3 normal;
in uint drawId;
flat out vec3 shade;
layout(std140, binding = 0) uniform Pass { mat4 viewProjection; };
layout(std140, binding = 1) uniform Materials { vec4 materials[4096]; };
layout(std140, binding = 2) uniform Instances { uvec4 instances[4096]; };
layout(std430, binding = 0) readonly buffer Matrices { mat4 matrices[]; };
void main() {
  vec3 colour = materials[(instances[drawId].x & 511u) * MATERIAL_STRIDE + 1u].rgb;
#if PBS
  mat4 world = matrices[2u * drawId];
  gl_Position = vec4((vertex * world).xyz, 1.0) * viewProjection;
  colour *= 3.14159265;
#else
  mat4 world = matrices[drawId] * inverse(viewProjection);
  gl_Position = vertex * matrices[drawId];
#endif
#if SCALED
  world /= length(world[0].xyz);
#endif
  shade = colour * (AMBIENT + DIFFUSE * max(dot(normal * mat3(world), TO_LIGHT), 0.0));
}
)";

static const char* kPixelShader = R"(
flat in vec3 shade;
out vec4 pixel;
void main() { pixel = vec4(shade, 1.0); }
)";

// The folder of shader templates that an Hlms expects, held in memory.
class Templates : public Ogre::Archive {
 public:
  Templates(bool pbs, bool scaled) : Archive("templates", "memory") {
    using std::to_string;
    size_t materialBytes = pbs ? Ogre::HlmsPbsDatablock::MaterialSizeInGpuAligned
                               : Ogre::HlmsUnlitDatablock::MaterialSizeInGpuAligned;
    std::string head = "#version 430 core\n#define PBS " + to_string(pbs) + "\n#define SCALED " + to_string(scaled) +
                       "\n#define MATERIAL_STRIDE " + to_string(materialBytes / 16) +
                       "u\n#define AMBIENT " + to_string(kAmbient) + "\n#define DIFFUSE " + to_string(kDiffuse) +
                       "\n#define TO_LIGHT vec3(" + to_string(kToLight.x) + "," + to_string(kToLight.y) + "," +
                       to_string(kToLight.z) + ")";
    files = {{"VertexShader_vs.glsl", head + kVertexShader}, {"PixelShader_ps.glsl", head + kPixelShader}};
  }
  bool exists(const Ogre::String& name) override { return files.count(name); }
  Ogre::DataStreamPtr open(const Ogre::String& name, bool) override {
    std::string& text = files.at(name);
    return Ogre::DataStreamPtr(OGRE_NEW Ogre::MemoryDataStream(text.data(), text.size()));
  }
  // Listing serves only to find piece files, and there are none.
  Ogre::StringVectorPtr list(bool, bool) override {
    return Ogre::StringVectorPtr(new Ogre::StringVector, Ogre::SPFM_DELETE);
  }
  Ogre::StringVectorPtr find(const Ogre::String&, bool, bool) override { return list(false, false); }
  Ogre::FileInfoListPtr listFileInfo(bool, bool) override { return {}; }
  Ogre::FileInfoListPtr findFileInfo(const Ogre::String&, bool, bool) override { return {}; }
  time_t getModifiedTime(const Ogre::String&) override { return 0; }
  bool isCaseSensitive() const override { return true; }
  void load() override {}
  void unload() override {}

 private:
  std::map<std::string, std::string> files;
};

// Gives each worker its own processor. Left alone, workers woken together often share one.
struct PinWorkers : Ogre::UniformScalableTask {
  void execute(size_t worker, size_t) override {
    cpu_set_t allowed, own;
    sched_getaffinity(0, sizeof allowed, &allowed);
    CPU_ZERO(&own);
    for (size_t cpu = 0, k = 0; cpu < CPU_SETSIZE; ++cpu)
      if (CPU_ISSET(cpu, &allowed) && k++ == worker % CPU_COUNT(&allowed)) CPU_SET(cpu, &own);
    sched_setaffinity(0, sizeof own, &own);
  }
};

class OgreNext {
 public:
  OgreNext(const Scene& s, const Options& o, bool scaled = false)
      : scene(s), variant(o.variant.substr(0, o.variant.find('-'))), pbs(variant == "pbs"),
        queuePerMesh(variant == "queues"), allDynamic(variant == "dynamic" || s.kind == Kind::Hierarchy) {
    (new Ogre::LogManager)->createLog("", true, false, true);
    root = new Ogre::Root("", "", "");
    root->loadPlugin(OGRE_PLUGIN_DIR "/RenderSystem_GL3Plus", false, nullptr);
    renderer = root->getAvailableRenderers().at(0);
    root->setRenderSystem(renderer);
    root->initialise(false);
    Ogre::NameValuePairList parameters{{"vsync", "false"}, {"gamma", "false"}};
    window = root->createRenderWindow("benchmark", kWidth, kHeight, false, &parameters);
    renderer->setMetricsRecordingEnabled(true);
    if (pbs) hlms = OGRE_NEW Ogre::HlmsPbs(new Templates(pbs, scaled), nullptr);
    else hlms = OGRE_NEW Ogre::HlmsUnlit(new Templates(pbs, scaled), nullptr);
    hlms->setDebugOutputPath(false, false);
    root->getHlmsManager()->registerHlms(hlms);
    root->getHlmsManager()->useDefaultDatablockFrom(hlms->getType());

    int workers = variant == o.variant ? 0 : o.variant.back() - '0';
    manager = root->createSceneManager(Ogre::ST_GENERIC, workers);
    if (PinWorkers pin; workers > 1) manager->executeUserScalableTask(&pin, true);
    for (int q = kQueue; q < kQueue + kMeshes; ++q) {
      manager->getRenderQueue()->setRenderQueueMode(q, Ogre::RenderQueue::FAST);
      if (!pbs && variant != "unlit") manager->getRenderQueue()->setSortRenderQueue(q, Ogre::RenderQueue::DisableSort);
    }
    camera = manager->createCamera("camera");
    camera->setFOVy(Ogre::Degree(kFovYDegrees));
    camera->setAspectRatio(float(kWidth) / kHeight);
    camera->setNearClipDistance(kNear);
    camera->setFarClipDistance(s.farPlane);
    createWorkspace();

    if (pbs) {  // the shader has the light built in, but HlmsPbs should pay for one
      Ogre::Light* light = manager->createLight();
      manager->getRootSceneNode()->createChildSceneNode()->attachObject(light);
      light->setType(Ogre::Light::LT_DIRECTIONAL);
      light->setDirection(-vec(kToLight));
    }
  }

  void build() {
    for (int c = 0; c < kMaterials; ++c) materials[c] = createMaterial(c, colour(c));
    for (int m = 0; m < kMeshes; ++m) createMesh(m);
    nodes.resize(scene.count);
    // Frames are bound by cache misses, so nodes and Items each lie in the order in which they are visited.
    std::vector<int> order = creationOrder(scene);
    auto group = [&](int i) { return scene.moves(i) ? -1 : scene.objects[i].mesh; };
    if (scene.kind != Kind::Hierarchy)
      std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return group(a) < group(b); });
    for (int i : order) createNode(i);
    for (int i : order) createItem(i);
  }

  void create(int i) {
    createNode(i);
    createItem(i);
  }

  void destroy(int i) {
    manager->destroyItem(static_cast<Ogre::Item*>(nodes[i]->getAttachedObject(0)));
    manager->destroySceneNode(nodes[i]);
  }

  void move(int i, const Pose& p) {
    nodes[i]->setPosition(vec(p.p));
    nodes[i]->setOrientation(quat(p.q));
  }

  void render(const Pose& view) {
    camera->setPosition(vec(view.p));
    camera->setOrientation(quat(view.q));
    renderer->_resetMetrics();
    root->renderOneFrame();
  }

  long inspect(const std::string& screenshot) {
    long visible = long(renderer->getMetrics().mFaceCount) / kTrianglesPerMesh;
    if (!screenshot.empty()) {
      Ogre::Image2 image;
      image.convertFromTexture(window->getTexture(), 0, 0);
      Ogre::TextureBox box = image.getData(0);
      std::vector<uint8_t> pixels;
      for (int y = 0; y < kHeight; ++y)
        for (int x = 0; x < kWidth; ++x) {
          auto* rgba = static_cast<const uint8_t*>(box.at(x, y, 0));
          pixels.insert(pixels.end(), rgba, rgba + 3);
        }
      writePpm(screenshot, pixels.data(), false);
    }
    return visible;
  }

 protected:
  Ogre::SceneMemoryMgrTypes mobility(int i) const {
    return allDynamic || scene.moves(i) ? Ogre::SCENE_DYNAMIC : Ogre::SCENE_STATIC;
  }

  void createNode(int i) {
    int parent = scene.objects[i].parent;
    Ogre::SceneNode* above = parent >= 0 ? nodes[parent] : manager->getRootSceneNode(mobility(i));
    nodes[i] = above->createChildSceneNode(mobility(i));
    move(i, scene.pose(i, 0));
  }

  void createItem(int i) {
    const Object& o = scene.objects[i];
    Ogre::Item* item = manager->createItem(meshes[o.mesh][o.material], mobility(i));
    item->getMesh()->removeListener(item);  // meshes are never reloaded, and the set of listeners is slow
    if (queuePerMesh) item->setRenderQueueGroup(kQueue + o.mesh);
    nodes[i]->attachObject(item);
  }

  // One pass that clears and draws, without the walk over all objects that chooses levels of detail.
  void createWorkspace() {
    Ogre::CompositorManager2* compositor = root->getCompositorManager2();
    Ogre::CompositorNodeDef* node = compositor->addNodeDefinition("node");
    node->addTextureSourceName("window", 0, Ogre::TextureDefinitionBase::TEXTURE_INPUT);
    node->setNumTargetPass(1);
    Ogre::CompositorTargetDef* target = node->addTargetPass("window");
    target->setNumPasses(1);
    auto* pass = static_cast<Ogre::CompositorPassSceneDef*>(target->addPass(Ogre::PASS_SCENE));
    pass->setAllLoadActions(Ogre::LoadAction::Clear);
    pass->setAllClearColours(rgb(kBackground));
    pass->mStoreActionDepth = pass->mStoreActionStencil = Ogre::StoreAction::DontCare;
    pass->mUpdateLodLists = pass->mEnableForwardPlus = pass->mIncludeOverlays = false;
    pass->mFirstRQ = kQueue;
    pass->mLastRQ = kQueue + kMeshes;
    compositor->addWorkspaceDefinition("workspace")->connectExternal(0, "node", 0);
    compositor->addWorkspace(manager, window->getTexture(), camera, "workspace", true);
  }

  Ogre::HlmsDatablock* createMaterial(int c, Vec3 tint) {
    std::string name = "colour" + std::to_string(c);
    Ogre::HlmsDatablock* material = hlms->createDatablock(name, name, {}, {}, {});
    if (pbs) {
      static_cast<Ogre::HlmsPbsDatablock*>(material)->setDiffuse(vec(tint));
    } else {
      static_cast<Ogre::HlmsUnlitDatablock*>(material)->setUseColour(true);
      static_cast<Ogre::HlmsUnlitDatablock*>(material)->setColour(rgb(tint));
    }
    return material;
  }

  Ogre::VertexArrayObject* upload(Mesh mesh) {
    std::vector<Vec3> vertices;
    for (size_t v = 0; v < mesh.positions.size(); ++v)
      vertices.insert(vertices.end(), {mesh.positions[v], mesh.normals[v]});
    Ogre::VaoManager* buffers = renderer->getVaoManager();
    Ogre::VertexElement2Vec layout{{Ogre::VET_FLOAT3, Ogre::VES_POSITION}, {Ogre::VET_FLOAT3, Ogre::VES_NORMAL}};
    return buffers->createVertexArrayObject(
        {buffers->createVertexBuffer(layout, mesh.positions.size(), Ogre::BT_IMMUTABLE, vertices.data(), false)},
        buffers->createIndexBuffer(Ogre::IndexBufferPacked::IT_16BIT, mesh.indices.size(), Ogre::BT_IMMUTABLE,
                                   mesh.indices.data(), false),
        Ogre::OT_TRIANGLE_LIST);
  }

  static Ogre::MeshPtr createShape(int number, Ogre::VertexArrayObject* vao, const Ogre::HlmsDatablock* material) {
    Ogre::MeshPtr shape = Ogre::MeshManager::getSingleton().createManual(
        "mesh" + std::to_string(number), Ogre::ResourceGroupManager::DEFAULT_RESOURCE_GROUP_NAME);
    Ogre::SubMesh* part = shape->createSubMesh();
    for (auto& pass : part->mVao) pass.push_back(vao);
    part->setMaterialName(*material->getNameStr());
    shape->_setBounds({Ogre::Vector3::ZERO, Ogre::Vector3(.5f)}, false);
    shape->_setBoundingSphereRadius(kRadius);
    return shape;
  }

  // A Mesh per material over the same buffers, so that a new Item hashes its material only once.
  void createMesh(int m) {
    Ogre::VertexArrayObject* vao = upload(makeMesh(m));
    for (int c = 0; c < kMaterials; ++c) meshes[m][c] = createShape(m * kMaterials + c, vao, materials[c]);
  }

  const Scene& scene;
  std::string variant;
  bool pbs, queuePerMesh, allDynamic;
  Ogre::Root* root;
  Ogre::RenderSystem* renderer;
  Ogre::Window* window;
  Ogre::Hlms* hlms;
  Ogre::SceneManager* manager;
  Ogre::Camera* camera;
  Ogre::HlmsDatablock* materials[kMaterials];
  Ogre::MeshPtr meshes[kMeshes][kMaterials];
  std::vector<Ogre::SceneNode*> nodes;
};
