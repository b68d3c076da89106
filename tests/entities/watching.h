#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/world_fixture.h"

namespace tercet::test {

class Watching : public WorldFixture {
 protected:
  // A T whose outputs write "<tick> <output> <value> by <activator>" to the log.
  template <class T>
  Ref<T> watched() {
    const Ref<T> object = world.spawn<T>();
    for (const OutputView& output : classOf(*object).outputs()) {
      world.connect(object, output.name, [this, &output](const Value& value) {
        log.push_back(fmt::format("{} {}{}{}", world.tick(), output.name,
                                  value.kind() == ValueKind::None ? "" : " " + value.text(),
                                  world.activator() ? " by " + world.activator()->name() : ""));
      });
    }
    return object;
  }

  void send(Ref<Spatial> target, std::string_view input, const Value& value = {}, Ref<Spatial> activator = {}) {
    const Result<void> sent = world.send(target, input, value, {.activator = activator});
    EXPECT_TRUE(sent) << sent.error().cause;
  }

  Ref<WorldObject> block(std::string_view name, Vec3 position, Vec3 size = Vec3(0.2f)) {
    const Ref<WorldObject> made = object(name);
    made->setShape(Shape::box(size));
    made->setPosition(position);
    return made;
  }
};

}  // namespace tercet::test
