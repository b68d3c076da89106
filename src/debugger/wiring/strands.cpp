#include "debugger/wiring/strands.h"

#include <fmt/core.h>

#include <map>

#include "core/text.h"
#include "debugger/widgets.h"
#include "world/world_state.h"

namespace tercet::detail {
namespace {

constexpr std::size_t kMostNamesakesDrawn = 16, kMostLabelledStrands = 24;

bool leadsTo(const Link& link, const Ref<Spatial>& object) {
  const std::string_view name = link.target.name();
  switch (link.targetKind) {
    case TargetKind::Object: return link.target.object() == object && object->parent();
    case TargetKind::Name: return sameIgnoringCase(name, object->name());
    case TargetKind::Prefix:
      return !object->name().empty() && sameIgnoringCase(name.substr(0, name.size() - 1),
                                                         std::string_view(object->name()).substr(0, name.size() - 1));
    default: return false;
  }
}

// A lambda with no owner goes to the root, and has no line.
std::vector<const Spatial*> receiversOf(const Link& link, World& world) {
  if (link.targetKind != TargetKind::Object)
    return objectsNamed(world, link.target.name(), link.targetKind, kMostNamesakesDrawn);
  if (!link.target.object()->parent()) return {};
  return {link.target.object().get()};
}

ImU32 lit(ImU32 color, float glow) {
  const ImVec4 from = ImGui::ColorConvertU32ToFloat4(color);
  const Vec4 mixed = glm::mix(Vec4(from.x, from.y, from.z, from.w), Vec4(1, 0.95f, 0.55f, 1), glow);
  return ImGui::ColorConvertFloat4ToU32({mixed.x, mixed.y, mixed.z, mixed.w});
}

}  // namespace

std::vector<const Spatial*> objectsNamed(World& world, std::string_view name, TargetKind kind, std::size_t most) {
  SceneGraph& graph = WorldState::of(world).graph;
  std::vector<const Spatial*> found;
  const auto addNamesakes = [&](std::uint32_t slot) {
    for (; slot != kNone && found.size() < most; slot = graph.names.next(slot)) {
      if (graph.alive(slot)) found.push_back(graph.object(slot));
    }
  };
  if (kind == TargetKind::Name) addNamesakes(graph.names.first(name));
  if (kind == TargetKind::Prefix) graph.names.forEachStartingWith(name.substr(0, name.size() - 1), addNamesakes);
  return found;
}

void Strands::find(World& world, const Ref<Spatial>& object) {
  *this = {};
  const std::deque<Link>& links = WorldState::of(world).events.links();
  const auto add = [this](std::vector<Strand>& list, const Link& link) {
    if (list.size() < kMostStrands) return list.push_back({&link, link.id()});
    cutShort |= &list != &others;
  };
  for (const Link& link : links) {
    if (!link.isConnected() || !link.source || link.source == object) continue;
    add(object && leadsTo(link, object) ? in : others, link);
  }
  if (!object) return;
  for (const Connection& connection : world.connections(object))
    add(out, links[static_cast<std::uint32_t>(connection.id)]);
}

float glowOf(const Strand& strand, const DeliveryLog& log, const World& world) {
  const std::optional<std::uint64_t> fired = log.lastFired(strand.id);
  return fired ? std::max(0.0f, 1 - 2 * world.tickSeconds() * static_cast<float>(world.tick() - *fired)) : 0;
}

std::string destinationText(const Link& link) {
  if (link.toLambda) return "a function";
  const std::string& name = link.target.name();
  return fmt::format("{} {}", name.empty() ? ui::titleOf(*link.target.object()) : name,
                     link.inputName.empty() ? "(a function)" : link.inputName);
}

void drawStrands(DebugContext& context, const Strands& strands, const DeliveryLog& log, bool othersToo) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> labelsBetween;
  const auto draw = [&](const std::vector<Strand>& list, ImU32 color, float width, bool labelled) {
    for (const Strand& strand : list) {
      if (!strand.holds()) continue;
      const Link& link = *strand.link;
      const float glow = glowOf(strand, log, context.world);
      for (const Spatial* receiver : receiversOf(link, context.world)) {
        const Vec3 from = link.source->worldPosition(), to = receiver->worldPosition(), middle = (from + to) / 2.0f;
        if (from == to) continue;
        context.view.arrow(from, to, lit(color, glow), width + 2 * glow);
        if (!labelled || list.size() > kMostLabelledStrands) continue;
        const std::uint32_t first = SceneGraph::slotOf(*link.source), second = SceneGraph::slotOf(*receiver);
        const auto line = static_cast<float>(labelsBetween[std::minmax(first, second)]++);
        const Vec3 down = context.view.eye().rotation * -kUp * context.view.metresPerPixel(middle);
        context.view.label(middle + down * (line - 0.8f) * ImGui::GetFrameHeight(),
                           fmt::format("{} {} {}", link.output ? link.output->name : "", ui::icon::kArrow,
                                       link.inputName.empty() ? "a function" : link.inputName),
                           lit(color, glow));
      }
    }
  };
  if (othersToo) draw(strands.others, ui::withAlpha(ui::kDim, 170), 1, false);
  draw(strands.in, ui::kGood, 1.5f, true);
  draw(strands.out, ui::kAccent, 1.5f, true);
}

}  // namespace tercet::detail
