#pragma once

#include <tercet/core/result.h>

#include <string>

namespace tercet::detail {

// The latest message to the user. The view shows it for a few seconds, and an error for longer.
class Status {
 public:
  void say(std::string message) { set(std::move(message), false); }
  void complain(std::string message) { set(std::move(message), true); }

  // Shows the error, if there is one, and returns whether there was none.
  template <class T>
  bool check(const Result<T>& result) {
    if (!result) complain(result.error().message());
    return static_cast<bool>(result);
  }

  const std::string& message() const { return message_; }
  bool isError() const { return error_; }

  void age(float seconds) { secondsLeft_ -= seconds; }
  float secondsLeft() const { return secondsLeft_; }

 private:
  void set(std::string message, bool error) {
    message_ = std::move(message);
    error_ = error;
    secondsLeft_ = error ? 10.0f : 4.0f;
  }

  std::string message_;
  bool error_ = false;
  float secondsLeft_ = 0;
};

}  // namespace tercet::detail
