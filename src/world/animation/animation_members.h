#pragma once

#include <tercet/reflect/class.h>

#include "world/animation/animators.h"

namespace tercet::detail {

// A WorldObject's properties, inputs and output of animation.
void declareAnimation(ClassBuilder& builder);

void declareBone(Class<BoneNode>& c);

}  // namespace tercet::detail
