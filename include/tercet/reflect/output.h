#pragma once

#include <tercet/reflect/value.h>

namespace tercet {
namespace detail {

class EventQueue;
struct Fanout;

// An Output of any type.
class OutputBase {
 public:
  OutputBase() = default;
  OutputBase(const OutputBase&) = delete;
  OutputBase& operator=(const OutputBase&) = delete;
  ~OutputBase() {
    if (fanout_) release();
  }

 protected:
  void post(const Value& value, const Ref<Spatial>& activator) const;

  Fanout* fanout_ = nullptr;  // made by the first connection

 private:
  friend class EventQueue;
  void release();
};

}  // namespace detail

// A member of an object that tells what it is connected to that something has happened. Firing only queues
// deliveries: no other code runs inside it. With no `activator`, that of the delivery under way is passed on.
template <class T = void>
class Output : public detail::OutputBase {
  static_assert(Reflectable<T>, "an Output cannot carry this type; ValueKind lists those that it can");

 public:
  void fire(const T& value, const Ref<Spatial>& activator = {}) const {
    if (fanout_) post(value, activator);
  }
};

template <>
class Output<void> : public detail::OutputBase {
 public:
  void fire(const Ref<Spatial>& activator = {}) const {
    if (fanout_) post({}, activator);
  }
};

}  // namespace tercet
