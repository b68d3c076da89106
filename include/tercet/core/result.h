#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace tercet {

// Stops the program with a message, in every build: for when the programmer has broken a rule.
[[noreturn]] void fail(std::string_view message);

// Writes "warning: <message>" to standard error.
void warn(std::string_view message);

// Why something that comes from outside the program could not be used.
struct Error {
  std::string file{};  // UTF-8; empty when no file is involved
  std::string cause{};
  int line = 0, column = 0;  // from 1; 0 when unknown

  // "file:line:column: cause"
  std::string message() const;
};

// A value, or the Error that prevented it. Reading the one that is absent stops the program.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }

  T& value() & { return std::get<0>(checked().state_); }
  const T& value() const& { return const_cast<Result&>(*this).value(); }
  T value() && { return std::move(value()); }

  const Error& error() const {
    if (*this) fail("error() was called on a Result that holds a value");
    return std::get<1>(state_);
  }

 private:
  Result& checked() {
    if (!*this) fail(error().message());
    return *this;
  }

  std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }

  const Error& error() const {
    if (!error_) fail("error() was called on a Result that succeeded");
    return *error_;
  }

 private:
  std::optional<Error> error_;
};

}  // namespace tercet
