// Replaces operator new for the whole program, with one that only counts.
#include "support/allocations.h"

#include <cstdlib>
#include <new>

std::atomic<std::size_t> tercet::test::allocations = 0;

namespace {

void* counted(std::size_t size) {
  ++tercet::test::allocations;
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc();
}

}  // namespace

void* operator new(std::size_t size) { return counted(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return counted(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
