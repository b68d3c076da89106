#pragma once

#include <functional>

#include "assets/model_data.h"

namespace tercet::test {

// Small, with every field set to something other than its default. version_1.tmesh holds it, so it must not change.
detail::ModelData modelWithEverything();

// A square of cells x cells quads, with normals and UVs. `point` is given coordinates from 0 to 1.
MeshData sheet(std::uint32_t cells, const std::function<Vec3(Vec2)>& point);

detail::ModelData modelOf(std::vector<MeshData> parts);

// Every field that a .tmesh keeps, as text. It stops compiling when one of the structures gains a field.
std::string spelledOut(const detail::ModelData& model);
std::string spelledOut(const MaterialPtr& material);

}  // namespace tercet::test
