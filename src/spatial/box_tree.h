#pragma once

#include <tercet/core/bounds.h>

#include <span>
#include <vector>

#include "core/column.h"
#include "core/function_ref.h"
#include "core/large_vector.h"
#include "core/slab.h"

namespace tercet::detail {

// A bounding volume hierarchy with eight children to a node, for rays and small regions. Boxes are added one by one
// as in an R-tree, or all at once.
class BoxTree {
 public:
  struct Item {
    Aabb box;
    std::uint32_t id;
    std::uint32_t note = 0;  // the user's. Unless it is 0, a Visit needs no row of its Table
  };

  // The boxes of a node's children lie side by side, so that one instruction tests eight. Unused ones are empty.
  struct alignas(64) Node {
    static constexpr std::uint32_t kWidth = 8, kItem = 1u << 31;

    float sides[6][kWidth];          // the lowest X, Y and Z, then the highest
    std::uint32_t children[kWidth];  // a node, or kItem with an id
    std::uint32_t notes[kWidth];

    Node();
    Aabb box(std::uint32_t lane) const {
      return {{sides[0][lane], sides[1][lane], sides[2][lane]}, {sides[3][lane], sides[4][lane], sides[5][lane]}};
    }
    void setBox(std::uint32_t lane, const Aabb& box);
    Aabb bounds() const;
  };

  // Is given an item, and returns how far the search need still go.
  using Visit = FunctionRef<float(const Item& item)>;

  // The array that a Visit will read by id, so that the search can ask for it early.
  struct Table {
    const void* rows;
    std::size_t rowBytes;
  };

  // Replaces all that it holds. Boxes must be finite and not empty.
  void build(std::vector<Item> items);
  void insert(const Item& item);
  void remove(std::uint32_t id);
  void rename(std::uint32_t id, std::uint32_t unused);
  void eraseNote(std::uint32_t id) { nodes_[places_[id] / Node::kWidth].notes[places_[id] % Node::kWidth] = 0; }

  std::size_t size() const { return size_; }
  bool has(std::uint32_t id) const { return places_[id] != kNone; }
  Aabb box(std::uint32_t id) const { return nodes_[places_[id] / Node::kWidth].box(places_[id] % Node::kWidth); }
  std::vector<Item> items() const;

  // Appends those that touch `box`, in no set order.
  void overlap(const Aabb& box, std::vector<std::uint32_t>& found) const;

  // Visits at least those that a box of `halfSize` touches as its centre goes along `ray`, roughly nearest first.
  // These two return the distance that the last visit gave, or else `maxDistance`.
  float cast(const Ray& ray, Vec3 halfSize, float maxDistance, Visit visit, Table table = {}) const;
  float nearest(Vec3 point, float maxDistance, Visit visit) const;

  // Whether every link and bound is right.
  bool validate() const;

  std::size_t heldBytes() const { return heldBy(nodes_, links_, freeNodes_, places_); }

 private:
  // What no search reads of a node.
  struct Links {
    std::uint32_t count = 0;
    std::uint32_t place = kNone;  // in its parent: node * kWidth + lane
  };

  // An Item whose id is as in Node::children.
  using Child = Item;

  Child childAt(std::uint32_t node, std::uint32_t lane) const;
  std::uint32_t buildNode(std::span<Item> items);
  void link(std::uint32_t place, const Child& child);
  void put(std::uint32_t node, const Child& child);
  void add(std::uint32_t node, const Child& child);
  void refit(std::uint32_t node);
  std::uint32_t newNode();

  LargeVector<Node> nodes_;
  LargeVector<Links> links_;  // by node
  std::vector<std::uint32_t> freeNodes_;
  SparseColumn<std::uint32_t> places_{kNone};
  std::uint32_t root_ = kNone;
  std::size_t size_ = 0;
};

}  // namespace tercet::detail
