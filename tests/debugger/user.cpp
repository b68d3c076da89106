#include "debugger/user.h"

namespace tercet::test {

User::User(Vec2 size) {
  debugger.attach(world, editor);
  send({InputEvent::resize(static_cast<int>(size.x), static_cast<int>(size.y))});
  sent.clear();
  gameGot.clear();
}

void User::send(std::vector<InputEvent> events) {
  sent.insert(sent.end(), events.begin(), events.end());
  const int count = static_cast<int>(events.size());
  debugger.takeInput(events);
  gameGot.insert(gameGot.end(), events.begin(), events.end());
  frames(3 + count / 8);
}

void User::frames(int count) {
  for (int i = 0; i < count; ++i) debugger.frame(0.1f);
}

void User::open() {
  tap({Key::F1});
  shell().ui().keepMarks();
  frames();
}

void User::tap(std::initializer_list<Key> chord) {
  std::vector<InputEvent> events;
  events.reserve(2 * chord.size());
  for (const Key key : chord) events.push_back(InputEvent::press(key));
  for (auto key = std::rbegin(chord); key != std::rend(chord); ++key) events.push_back(InputEvent::release(*key));
  send(events);
}

void User::type(std::u32string_view text) {
  std::vector<InputEvent> events;
  events.reserve(text.size());
  for (const char32_t character : text) events.push_back(InputEvent::text(character));
  send(events);
}

void User::click(Vec2 place, Key button) {
  send({InputEvent::mouseMove(place, Vec2(0)), InputEvent::press(button), InputEvent::release(button)});
}

void User::drag(Vec2 from, Vec2 to, Key button) {
  send({InputEvent::mouseMove(from, Vec2(0)), InputEvent::press(button), InputEvent::mouseMove(to, to - from),
        InputEvent::release(button)});
}

Vec2 User::at(std::string_view name) {
  const std::optional<Vec2> place = shell().ui().findMark(name);
  EXPECT_TRUE(place) << "nothing on the screen is marked \"" << name << '"';
  return glm::round(place.value_or(Vec2(0)));
}

void User::select(Ref<Spatial> object) {
  shell().selection().select(object);
  frames(2);
}

Ref<WorldObject> User::box(std::string_view name, Vec3 position) {
  const Ref<WorldObject> object = world.spawn(name);
  object->setMesh(world.meshes().box());
  object->setPosition(position);
  return object;
}

}  // namespace tercet::test
