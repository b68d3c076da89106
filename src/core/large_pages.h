#pragma once

#include <cstddef>

namespace tercet::detail {

// A hint, for memory that is about to be filled for the first time: the system may supply it in pieces of megabytes,
// and not fault for every few kilobytes. It is defined in platform/.
void preferLargePages(void* memory, std::size_t bytes);

}  // namespace tercet::detail
