#pragma once

#include <d3d11.h>

#include <utility>

namespace tercet::detail::gpu {

// Owns one reference to a COM object. Wine's headers have no ComPtr.
template <class T>
class Com {
 public:
  Com() = default;
  Com(Com&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Com& operator=(Com&& other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Com() { reset(); }

  T* get() const { return object_; }
  T* operator->() const { return object_; }
  explicit operator bool() const { return object_ != nullptr; }

  void reset() {
    if (object_) std::exchange(object_, nullptr)->Release();
  }

  // For a function that gives an object out.
  T** put() {
    reset();
    return &object_;
  }
  void** putUntyped() { return reinterpret_cast<void**>(put()); }

  // Empty if it has no such interface.
  template <class Other>
  Com<Other> as() const {
    Com<Other> other;
    if (object_) object_->QueryInterface(__uuidof(Other), other.putUntyped());
    return other;
  }

 private:
  T* object_ = nullptr;
};

}  // namespace tercet::detail::gpu
