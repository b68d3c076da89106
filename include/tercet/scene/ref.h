#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace tercet {

class Spatial;

namespace detail {

// The generation is even while the object lives, odd from destroy() to the end of that tick, and then even again.
struct SlotEntry {
  Spatial* object = nullptr;
  std::uint32_t generation = 0;
  std::uint32_t renderer = 0xffffffff;
};

// Where every world's entries are, so that four bytes can name one. Only the part in use takes memory.
struct EntryDirectory {
  static constexpr std::uint32_t kPages = 1 << 20, kPageSize = 1024;

  std::array<const SlotEntry*, kPages> entries{};  // page 0 is no world's
  std::array<std::uint32_t, kPages> firstSlots{};
};
extern EntryDirectory entryDirectory;

// A Ref of any class.
struct Handle {
  std::uint32_t place = 0;  // in the directory, or 0
  std::uint32_t generation = 0;

  const SlotEntry& entry() const {
    return entryDirectory.entries[place / EntryDirectory::kPageSize][place % EntryDirectory::kPageSize];
  }
  std::uint32_t slot() const {
    return entryDirectory.firstSlots[place / EntryDirectory::kPageSize] + place % EntryDirectory::kPageSize;
  }

  bool operator==(const Handle&) const = default;
};

Handle handleOf(const Spatial* object);
[[noreturn]] void failStaleRef(const Handle& handle);

}  // namespace detail

// Names an object without owning it. It tests false once the object has been destroyed, whatever takes its place.
// A Ref must not be used after its World has gone.
template <class T>
class Ref {
 public:
  Ref() = default;
  Ref(std::nullptr_t) {}
  Ref(T* object) : handle_(detail::handleOf(object)) {}
  explicit Ref(const detail::Handle& handle) : handle_(handle) {}

  template <class Derived>
  requires std::convertible_to<Derived*, T*> Ref(const Ref<Derived>& other) : handle_(other.handle_) {}

  explicit operator bool() const { return handle_.place != 0 && handle_.entry().generation == handle_.generation; }

  // Null when the Ref tests false.
  T* get() const { return *this ? static_cast<T*>(handle_.entry().object) : nullptr; }

  // These still work in the rest of the tick in which the object is destroyed, up to its destructor. After that they
  // stop the program.
  T* operator->() const {
    if (handle_.place == 0 || (handle_.entry().generation & ~1u) != handle_.generation) [[unlikely]] {
      detail::failStaleRef(handle_);
    }
    return static_cast<T*>(handle_.entry().object);
  }
  T& operator*() const { return *operator->(); }

  // The same object, or an empty Ref if it is not an Other.
  template <class Other>
  Ref<Other> as() const {
    return dynamic_cast<Other*>(get());
  }

  template <class Other>
  bool operator==(const Ref<Other>& other) const {
    return handle_ == other.handle_;
  }
  bool operator==(std::nullptr_t) const { return !*this; }

 private:
  template <class>
  friend class Ref;
  friend struct std::hash<Ref>;

  detail::Handle handle_;
};

}  // namespace tercet

// It does not depend on addresses, so a container of Refs has the same order in every run.
template <class T>
struct std::hash<tercet::Ref<T>> {
  std::size_t operator()(const tercet::Ref<T>& ref) const noexcept { return ref.handle_.slot(); }
};
