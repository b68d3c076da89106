#pragma once

#include <chrono>
#include <thread>

namespace tercet::test {

// Waits until `condition` holds. False if it has not after far longer than the slowest machine would need.
template <class Condition>
bool eventually(const Condition& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace tercet::test
