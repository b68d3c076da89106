#pragma once

#include <tercet/assets/mesh_model.h>

#include <optional>

#include "import/fbx/space.h"

namespace tercet::detail::fbx {

// `distance` is from the scene's origin, in metres. Nothing for a light that is switched off.
std::optional<ModelLight> readLight(const Object& attribute, double distance, const Space& space, Document& document);

std::optional<ModelLight> readAmbientLight(const Document& document);

Lens readLens(const Object& attribute, const Space& space, const Document& document);

// FBX lights shine along -Y, and its cameras look along +X. These turn our -Z to there.
glm::dquat lightTurn(const Space& space);
glm::dquat cameraTurn(const Space& space);

}  // namespace tercet::detail::fbx
