#pragma once

#include <cstddef>
#include <span>
#include <vector>

// Assimp 5.2.5 writes binary FBX 7.5 without the empty record that ends each list of nodes, and then cannot read it.
// This adds those that are missing, and changes nothing else but the offsets.
std::vector<std::byte> withFbxTerminators(std::span<const std::byte> file);
