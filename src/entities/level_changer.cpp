#include <tercet/entities/level_changer.h>
#include <tercet/levels/level.h>

#include "core/text.h"
#include "world/world_state.h"

namespace tercet {
namespace {

std::vector<Ref<Spatial>> objectsListedIn(World& world, std::string_view list) {
  detail::SceneGraph& graph = detail::WorldState::of(world).graph;
  std::vector<Ref<Spatial>> found;
  const auto addNamesakes = [&](std::uint32_t slot) {
    for (; slot != detail::kNone; slot = graph.names.next(slot)) found.emplace_back(graph.object(slot));
  };
  while (!list.empty()) {
    const std::string_view name = detail::trimmed(list.substr(0, list.find(',')));
    list.remove_prefix(std::min(list.find(','), list.size() - 1) + 1);
    if (detail::sameIgnoringCase(name, "!activator")) {
      found.push_back(world.activator());
    } else if (name.ends_with('*')) {
      graph.names.forEachStartingWith(name.substr(0, name.size() - 1), addNamesakes);
    } else {
      addNamesakes(graph.names.first(name));
    }
  }
  return found;
}

}  // namespace

void LevelChanger::changeTo(const std::string& file) {
  const auto arrive = [traveller = world().activator(), name = arrival] {
    const Ref<Spatial> place = traveller && !name.empty() ? traveller->world().find<Spatial>(name) : nullptr;
    if (!place) return;
    traveller->setWorldPosition(place->worldPosition());
    traveller->setWorldRotation(place->worldRotation());
    traveller->teleport(traveller->position());
  };
  const Result<void> begun = file.empty() ? Error{.cause = path() + " has no level to change to"}
                                          : changeLevel(world(), file, {objectsListedIn(world(), keep), arrive});
  if (begun) return;
  warn(begun.error().message());
  onFailed.fire(begun.error().message());
}

void LevelChanger::reflect(Class<LevelChanger>& c) {
  c.name("level_changer").help("Puts another level in the place of this one, at the end of the tick.");
  c.property("level", &LevelChanger::level, {.help = "Its file, from the asset root."});
  c.property(
      "keep", &LevelChanger::keep,
      {.help = "The names of the objects to carry over, with commas between. One may end in *, or be !activator."});
  c.property("arrival", &LevelChanger::arrival,
             {.help = "The object of the new level at which the activator is put, if that is kept."});
  c.input("Change", &LevelChanger::change, {.help = "Changes to its level."});
  c.input("ChangeTo", &LevelChanger::changeTo, {.help = "Changes to this file."});
  c.output("OnFailed", &LevelChanger::onFailed,
           {.help = "The file was refused, with this error. The old level goes on."});
}

}  // namespace tercet
