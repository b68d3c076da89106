#pragma once

#include <utility>

namespace tercet::detail {

template <class Signature>
class FunctionRef;

// A parameter that takes a lambda without allocating. It does not keep the lambda alive.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
 public:
  template <class Function>
  FunctionRef(const Function& function)
      : function_(&function), call_([](const void* erased, Arguments... arguments) -> Return {
          return (*static_cast<const Function*>(erased))(std::forward<Arguments>(arguments)...);
        }) {}

  Return operator()(Arguments... arguments) const { return call_(function_, std::forward<Arguments>(arguments)...); }

 private:
  const void* function_;
  Return (*call_)(const void*, Arguments...);
};

}  // namespace tercet::detail
