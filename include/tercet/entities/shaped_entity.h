#pragma once

#include <tercet/reflect/class.h>
#include <tercet/world/world_object.h>

namespace tercet {

// The base of the built-in classes that have a shape. With a mesh and no shape, one collides as the mesh's box; with
// a shape and no mesh, it is drawn as that shape; with neither, it is a plain box. A mesh or shape that code gives it
// after spawn() counts too, from its first update() on.
// It sleeps while idle. A subclass that overrides onSpawn() or update() must call its base's.
class ShapedEntity : public WorldObject {
 public:
  bool autoFit = true;  // clear it to go without a mesh or a shape; the first update() clears it too

  void onSpawn() override;
  void update(float seconds) override;

  static void reflect(Class<ShapedEntity>& c);

 protected:
  // Of the plain box. With a colour whose alpha is 0, it is given no mesh.
  ShapedEntity(Vec3 size, Color color) : plainSize_(size), plainColor_(color) {}

  // One tick's work. It returns whether there is more; if not, the object sleeps until setAwake(true).
  virtual bool advance(float /*seconds*/) { return false; }

  // For what needs its final shape before the first update().
  void finishFitting();

 private:
  void fit();

  Vec3 plainSize_;
  Color plainColor_;

  // What fit() gave it, which tells that from what it has been given since.
  MeshPtr lentMesh_;
  MaterialPtr lentMaterial_;
  Shape lentShape_;
};

}  // namespace tercet
