#include <tercet/scene/node.h>

#include "core/text.h"
#include "scene/scene_graph.h"

namespace tercet {

using detail::kNone;
using detail::SceneGraph;

namespace {

// Whether `path` ends at `slot`, which is below `top`. Names are matched whole, so they may hold a '/' themselves.
bool pathLeadsTo(const SceneGraph& graph, std::string_view path, std::uint32_t slot, std::uint32_t top) {
  for (; slot != top; slot = graph.hierarchy.parent(slot)) {
    const std::string& name = graph.names.name(slot);
    if (name.size() > path.size() || !detail::sameIgnoringCase(name, path.substr(path.size() - name.size())))
      return false;
    path.remove_suffix(name.size());
    if (path.empty()) return true;
    if (path.back() != '/') return false;
    path.remove_suffix(1);
    if (path.empty()) return graph.hierarchy.parent(slot) == top;
  }
  return false;
}

}  // namespace

void Node::attach(Ref<Spatial> child, Keep keep) { graph_->reparent(*child, *this, keep); }

void Node::attach(Ref<Spatial> child, Vec3 position) {
  attach(child);
  // The world's camera does not join a destroyed object.
  if (graph_->hierarchy.parent(child->slot_) == slot_) child->teleport(position);
}

std::vector<Ref<Spatial>> Node::children() const {
  std::vector<Ref<Spatial>> found;
  for (std::uint32_t at = graph_->hierarchy.firstChild(slot_); at != kNone; at = graph_->hierarchy.nextSibling(at)) {
    if (graph_->alive(at)) found.emplace_back(graph_->object(at));
  }
  return found;
}

Spatial* Node::findIf(std::string_view path, bool (*accept)(const Spatial*)) const {
  const SceneGraph& graph = *graph_;
  const auto matches = [&](std::uint32_t slot) {
    return graph.alive(slot) && !graph.names.name(slot).empty() && pathLeadsTo(graph, path, slot, slot_) &&
           accept(graph.object(slot));
  };
  if (path.empty()) return nullptr;
  if (slot_ != detail::kRootSlot) {
    for (std::uint32_t at = slot_; (at = graph.hierarchy.next(at, slot_)) != kNone;) {
      if (matches(at)) return graph.object(at);
    }
    return nullptr;
  }
  // The whole world is too much to walk. Try the owners of each name that the path could end with.
  for (std::string_view last = path;; last.remove_prefix(last.find('/') + 1)) {
    for (std::uint32_t at = graph.names.first(last); at != kNone; at = graph.names.next(at)) {
      if (matches(at)) return graph.object(at);
    }
    if (last.find('/') == std::string_view::npos) return nullptr;
  }
}

Aabb Node::worldBounds() const {
  Aabb bounds;
  std::vector<std::pair<std::uint32_t, Mat4>> pending{{slot_, worldMatrix()}};
  while (!pending.empty()) {
    const auto [slot, matrix] = pending.back();
    pending.pop_back();
    if (const MeshPtr& mesh = graph_->renderers[graph_->entry(slot).renderer].mesh)
      bounds.add(mesh->bounds().transformed(matrix));
    for (std::uint32_t at = graph_->hierarchy.firstChild(slot); at != kNone; at = graph_->hierarchy.nextSibling(at)) {
      if (graph_->alive(at)) pending.emplace_back(at, matrix * graph_->transforms.matrix(at));
    }
  }
  return bounds;
}

}  // namespace tercet
