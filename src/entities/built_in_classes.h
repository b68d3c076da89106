#pragma once

namespace tercet::detail {

// Calling it makes the linker keep the built-in classes, which a level may name though no code does.
void addBuiltInClasses();

}  // namespace tercet::detail
