// An object that writes down what its inputs are given.
#pragma once

#include <gmock/gmock.h>

#include "support/world_fixture.h"

namespace tercet::test {

class Pin : public Node {
 public:
  Output<> onPing;
  Output<int> onNumber;
  Output<std::string> onText;
  Output<Ref<Pin>> onPin;
  Output<> undeclared;
  std::function<void()> whenPinged;

  explicit Pin(Log& log) : log_(log) {}

  void ping() {
    log_.push_back(name());
    if (whenPinged) whenPinged();
  }
  void pass() { onPing.fire(); }
  void number(int value) { note(value); }
  void share(float value) { note(value); }
  void text(const std::string& value) { note(value); }
  void node(Ref<Node> value) { note(value); }
  void camera(Ref<Camera> value) { note(value); }
  void byte(std::uint8_t value) { note(value); }
  void onDestroy() override { onText.fire("bye"); }

  static void reflect(Class<Pin>& c) {
    c.input("Ping", &Pin::ping).input("Pass", &Pin::pass).input("Number", &Pin::number).input("Text", &Pin::text);
    c.input("Share", &Pin::share, {.min = 0, .max = 1}).input("Node", &Pin::node);
    c.output("OnPing", &Pin::onPing).output("OnNumber", &Pin::onNumber).output("OnText", &Pin::onText);
    c.output("OnPin", &Pin::onPin);
  }

 private:
  void note(const Value& value) { log_.push_back(name() + " " + value.text()); }

  Log& log_;
};

class Wired : public WorldFixture {
 protected:
  Ref<Pin> pin(std::string_view name) { return world.spawn<Pin>(name, log); }

  std::string warningsOfTick() {
    testing::internal::CaptureStderr();
    tickLog();
    return testing::internal::GetCapturedStderr();
  }

  Ref<Pin> a = pin("a"), b = pin("b"), c = pin("c");
};

}  // namespace tercet::test
