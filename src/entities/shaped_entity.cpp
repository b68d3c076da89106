#include <tercet/entities/shaped_entity.h>
#include <tercet/world/world.h>

namespace tercet {
namespace {

// Null for a shape that a mesh centred on the origin would misrepresent.
MeshPtr meshLike(const Shape& shape, MeshManager& meshes) {
  if (shape.mesh()) return shape.mesh();
  if (shape.center() != Vec3(0)) return nullptr;
  switch (shape.kind()) {
    case Shape::Kind::Box: return meshes.box(shape.size());
    case Shape::Kind::Sphere: return meshes.sphere(shape.size().x / 2);
    case Shape::Kind::Capsule: return meshes.capsule(shape.size().x / 2, shape.size().y);
    default: return nullptr;
  }
}

}  // namespace

void ShapedEntity::onSpawn() {
  if (autoFit) fit();
}

void ShapedEntity::update(float seconds) {
  finishFitting();
  setAwake(advance(seconds));
}

void ShapedEntity::finishFitting() {
  if (std::exchange(autoFit, false)) fit();
}

void ShapedEntity::fit() {
  const Shape shape = collider().shape;
  const bool meshGiven = mesh() && mesh() != lentMesh_, shapeGiven = shape && shape != lentShape_;
  if (!shapeGiven) {
    lentShape_ = meshGiven ? Shape::fromMesh(mesh(), Shape::Kind::Box) : Shape::box(plainSize_);
    setShape(lentShape_);
  }
  if (!meshGiven && plainColor_.a > 0) {
    lentMesh_ = meshLike(collider().shape, world().meshes());
    setMesh(lentMesh_);
  }
  if (material() == lentMaterial_) {
    lentMaterial_ = !meshGiven && mesh() ? world().materials().color(plainColor_) : nullptr;
    setMaterial(lentMaterial_);
  }
}

void ShapedEntity::reflect(Class<ShapedEntity>& c) {
  c.name("shaped_entity").help("The base of the built-in classes that have a shape.");
  c.property("autoFit", &ShapedEntity::autoFit,
             {.help = "As play begins, a missing shape is made from the mesh, and a missing mesh from the shape."});
}

}  // namespace tercet
