// Prints how many triangles the model "boat.obj" has, for linking_test.cpp.
#include <tercet/tercet.h>

#include <iostream>

int main(int argc, char** argv) {
  return tercet::App(argc, argv).run([](tercet::World& world) {
    const tercet::MeshPtr boat = world.meshes().load("boat.obj");
    world.spawn()->setMesh(boat);
    std::cout << boat->triangleCount();
  });
}
