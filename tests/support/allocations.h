#pragma once

#include <atomic>
#include <cstddef>

namespace tercet::test {

// Calls of operator new so far, in a program that has allocations.cpp among its sources.
extern std::atomic<std::size_t> allocations;

}  // namespace tercet::test
