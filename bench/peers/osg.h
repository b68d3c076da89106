// The five basic workloads on OpenSceneGraph. osg.cpp lists the variants.
#pragma once

#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osgViewer/Viewer>

#include "harness.h"

using namespace bench;

static osg::Vec3 vec(Vec3 v) { return {v.x, v.y, v.z}; }
static osg::Vec4 grey(float v) { return {v, v, v, 1}; }
static osg::Matrix matrix(const Pose& p) {
  osg::Matrix m(osg::Quat(p.q.x, p.q.y, p.q.z, p.q.w));
  m.setTrans(p.p.x, p.p.y, p.p.z);
  return m;
}

class Osg {
 public:
  Osg(const Scene& s, const Options& o)
      : scene(s), merged(o.variant == "merged"), grid(s, merged ? 1024 : 32) {
    if (merged && s.kind != Kind::Static) throw std::runtime_error("merged runs only static");
    if (o.variant == "vao")
      osg::DisplaySettings::instance()->setVertexBufferHint(osg::DisplaySettings::VERTEX_ARRAY_OBJECT);
    osg::ref_ptr traits = new osg::GraphicsContext::Traits;
    traits->readDISPLAY();
    traits->setUndefinedScreenDetailsToDefaultScreen();
    traits->width = kWidth;
    traits->height = kHeight;
    traits->doubleBuffer = true;
    traits->vsync = false;
    osg::ref_ptr context = osg::GraphicsContext::createGraphicsContext(traits);
    if (!context) throw std::runtime_error("cannot open a window");
    context->getState()->setCheckForGLErrors(osg::State::NEVER_CHECK_GL_ERRORS);

    osg::Camera* camera = viewer.getCamera();
    camera->setGraphicsContext(context);
    camera->setViewport(0, 0, kWidth, kHeight);
    camera->setClearColor({vec(kBackground), 1});
    camera->setProjectionMatrixAsPerspective(kFovYDegrees, double(kWidth) / kHeight, kNear, s.farPlane);
    camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_CULLING);

    viewer.setLightingMode(osg::View::SKY_LIGHT);
    viewer.getLight()->setPosition({vec(kToLight), 0});
    viewer.getLight()->setDiffuse(grey(kDiffuse));
    viewer.getLight()->setAmbient(grey(kAmbient - .1f));  // the default light model adds 0.1
    viewer.setThreadingModel(o.variant == "threaded" ? osgViewer::Viewer::DrawThreadPerContext
                                                     : osgViewer::Viewer::SingleThreaded);
    viewer.setUseConfigureAffinity(false);
    viewer.setReleaseContextAtEndOfFrameHint(false);
    root->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    viewer.setSceneData(root);
    viewer.realize();
  }

  void build() {
    for (int m = 0; m < kMeshes; ++m) meshes[m] = makeMesh(m);
    for (int c = 0; c < kMaterials; ++c) states[c] = createState(colour(c));
    if (merged) return buildMerged();
    for (int m = 0; m < kMeshes; ++m) {
      osg::ref_ptr base = emptyGeometry(states[0]);
      append(*base, meshes[m], {{0, 0, 0}, {0, 0, 0, 1}});
      for (int c = 0; c < kMaterials; ++c) {
        shapes[m][c] = new osg::Geometry(*base, osg::CopyOp::SHALLOW_COPY);
        shapes[m][c]->setStateSet(states[c]);
      }
    }
    // Moving objects get their own tree, so they never dirty the bounds of the still ones.
    for (auto& tree : cells) tree = grid.grow(addGroup(root), addGroup);
    nodes.resize(scene.count);
    for (int i : creationOrder(scene)) create(i);
  }

  void create(int i) {
    const Object& o = scene.objects[i];
    nodes[i] = new osg::MatrixTransform(matrix(scene.pose(i, 0)));
    nodes[i]->addChild(shapes[o.mesh][o.material]);
    (o.parent < 0 ? cells[scene.moves(i)][grid.leaf(o.home)] : nodes[o.parent])->addChild(nodes[i]);
  }
  void destroy(int i) { nodes[i]->getParent(0)->removeChild(nodes[i]); }
  void move(int i, const Pose& p) { nodes[i]->setMatrix(matrix(p)); }

  void render(const Pose& camera) {
    viewer.getCamera()->setViewMatrix(osg::Matrix::inverse(matrix(camera)));
    viewer.frame();
  }

  // Draws the last frame again with statistics on.
  long inspect(const std::string& screenshot) {
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    osg::ref_ptr capture = new Capture;
    if (!screenshot.empty()) viewer.getCamera()->setFinalDrawCallback(capture);
    osg::Stats* stats = viewer.getCamera()->getStats();
    stats->collectStats("scene", true);
    viewer.frame();
    if (!screenshot.empty()) writePpm(screenshot, capture->image->data(), true);
    double triangles = 0;
    stats->getAttribute(viewer.getFrameStamp()->getFrameNumber(), "Visible number of GL_TRIANGLES", triangles);
    return long(triangles) / kTrianglesPerMesh;
  }

 protected:
  struct Capture : osg::Camera::DrawCallback {
    osg::ref_ptr<osg::Image> image = new osg::Image;
    void operator()(osg::RenderInfo&) const override {
      image->readPixels(0, 0, kWidth, kHeight, GL_RGB, GL_UNSIGNED_BYTE);
    }
  };

  static osg::Group* addGroup(osg::Group* parent) {
    auto* group = new osg::Group;
    parent->addChild(group);
    return group;
  }

  static osg::StateSet* createState(Vec3 tint) {
    auto* material = new osg::Material;
    material->setAmbient(osg::Material::FRONT_AND_BACK, {vec(tint), 1});
    material->setDiffuse(osg::Material::FRONT_AND_BACK, {vec(tint), 1});
    auto* state = new osg::StateSet;
    state->setAttribute(material);
    state->setDataVariance(osg::Object::STATIC);
    return state;
  }

  static osg::Geometry* emptyGeometry(osg::StateSet* state) {
    auto* g = new osg::Geometry;
    g->setUseDisplayList(false);
    g->setUseVertexBufferObjects(true);
    g->setDataVariance(osg::Object::STATIC);
    g->setVertexArray(new osg::Vec3Array);
    g->setNormalArray(new osg::Vec3Array, osg::Array::BIND_PER_VERTEX);
    g->addPrimitiveSet(new osg::DrawElementsUShort(GL_TRIANGLES));
    g->setStateSet(state);
    return g;
  }

  static void append(osg::Geometry& g, const Mesh& mesh, const Pose& pose) {
    auto& positions = static_cast<osg::Vec3Array&>(*g.getVertexArray());
    auto& normals = static_cast<osg::Vec3Array&>(*g.getNormalArray());
    auto& indices = static_cast<osg::DrawElementsUShort&>(*g.getPrimitiveSet(0));
    for (uint16_t k : mesh.indices) indices.push_back(GLushort(positions.size() + k));
    for (Vec3 p : mesh.positions) positions.push_back(vec(pose.p + rotate(pose.q, p)));
    for (Vec3 n : mesh.normals) normals.push_back(vec(rotate(pose.q, n)));
  }

  void buildMerged() {
    std::vector<osg::Group*> leaves = grid.grow(root.get(), addGroup);
    for (osg::Group* leaf : leaves)
      for (int c = 0; c < kMaterials; ++c) leaf->addChild(emptyGeometry(states[c]));
    for (int i = 0; i < scene.count; ++i) {
      const Object& o = scene.objects[i];
      append(*leaves[grid.leaf(o.home)]->getChild(o.material)->asGeometry(), meshes[o.mesh], scene.pose(i, 0));
    }
  }

  const Scene& scene;
  bool merged;
  Quadtree grid;
  osgViewer::Viewer viewer;
  osg::ref_ptr<osg::Group> root = new osg::Group;
  Mesh meshes[kMeshes];
  osg::ref_ptr<osg::StateSet> states[kMaterials];
  osg::ref_ptr<osg::Geometry> shapes[kMeshes][kMaterials];
  std::vector<osg::Group*> cells[2];
  std::vector<osg::MatrixTransform*> nodes;
};
