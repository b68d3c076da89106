#include "reflect/links.h"

#include <utility>

namespace tercet::detail {
namespace {

void appendLink(LinkList& list, Link::Neighbours Link::*neighbours, Link& link) {
  link.*neighbours = {list.last, nullptr};
  (list.last ? (list.last->*neighbours).next : list.first) = &link;
  list.last = &link;
}

void insertLink(LinkList& list, Link::Neighbours Link::*neighbours, Link& link, Link* next) {
  if (!next) return appendLink(list, neighbours, link);
  Link* previous = std::exchange((next->*neighbours).previous, &link);
  link.*neighbours = {previous, next};
  (previous ? (previous->*neighbours).next : list.first) = &link;
}

void removeLink(LinkList& list, Link::Neighbours Link::*neighbours, const Link& link) {
  const auto [previous, next] = link.*neighbours;
  (previous ? (previous->*neighbours).next : list.first) = next;
  (next ? (next->*neighbours).previous : list.last) = previous;
}

}  // namespace

Link& Links::add(Route route, Fanout* fanout) {
  if (free_.empty()) {
    free_.push_back(&links_.emplace_back());
    links_.back().index = static_cast<std::uint32_t>(links_.size() - 1);
  }
  Link& link = *free_.back();
  free_.pop_back();
  static_cast<Route&>(link) = std::move(route);
  link.retired = link.warned = false;
  link.fanout = fanout;
  appendLink(bySource_.edit(slotInRef(link.source)), &Link::inSource, link);
  if (fanout) {
    if (fanout->addsUntilPruning-- == 0) prune(*fanout);
    appendLink(fanout->links, &Link::inFanout, link);
  }
  return link;
}

// Firing drops the connections to destroyed targets too. This is for an output that seldom fires. Waiting for as
// many additions as there are links keeps the cost of each constant.
void Links::prune(Fanout& fanout) {
  fanout.addsUntilPruning = 4;
  for (Link* link = fanout.links.first; link; link = link->inFanout.next) {
    if (link->targetIsGone()) {
      detach(*link);
    } else {
      ++fanout.addsUntilPruning;
    }
  }
}

Link* Links::find(ConnectionId id) {
  const auto index = static_cast<std::uint32_t>(id);
  return index < links_.size() && links_[index].id() == id && !links_[index].retired ? &links_[index] : nullptr;
}

void Links::moveBefore(Link& link, Link& next) {
  LinkList& fromSource = bySource_.edit(slotInRef(link.source));
  removeLink(fromSource, &Link::inSource, link);
  insertLink(fromSource, &Link::inSource, link, &next);
  Link* nextOfOutput = &next;
  while (nextOfOutput && nextOfOutput->fanout != link.fanout) nextOfOutput = nextOfOutput->inSource.next;
  removeLink(link.fanout->links, &Link::inFanout, link);
  insertLink(link.fanout->links, &Link::inFanout, link, nextOfOutput);
}

void Links::moveToEnd(Link& link) {
  LinkList& fromSource = bySource_.edit(slotInRef(link.source));
  removeLink(fromSource, &Link::inSource, link);
  appendLink(fromSource, &Link::inSource, link);
  if (!link.fanout) return;
  removeLink(link.fanout->links, &Link::inFanout, link);
  appendLink(link.fanout->links, &Link::inFanout, link);
}

// The link keeps its neighbours, so a loop over the fanout can go on from it.
void Links::detach(Link& link) {
  if (link.fanout) removeLink(std::exchange(link.fanout, nullptr)->links, &Link::inFanout, link);
  retireIfDone(link);
}

void Links::retireIfDone(Link& link) {
  if (!link.fanout && link.waiting == 0 && !std::exchange(link.retired, true)) retired_.push_back(&link);
}

void Links::collect() {
  while (!retired_.empty()) {
    Link& link = *retired_.back();
    retired_.pop_back();
    removeLink(bySource_.edit(slotInRef(link.source)), &Link::inSource, link);
    ++link.generation;
    free_.push_back(&link);
    // What a lambda captured may connect and disconnect as it goes, so it goes last.
    const Route old = std::exchange(static_cast<Route&>(link), {});
  }
}

}  // namespace tercet::detail
