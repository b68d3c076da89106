#pragma once

#include <tercet/scene/spawning.h>

#include <span>
#include <vector>

#include "core/column.h"
#include "core/slab.h"

namespace tercet::detail {

// Decides where objects are made, while a saved game is loaded.
class SpawnGuide {
 public:
  struct Place {
    std::uint32_t slot = kNone;  // which has been given to SceneGraph::openSlot(); kNone for any
    void* memory = nullptr;      // null for any
  };

  // `maker` and `key` are as in Origins::Part.
  virtual Place placeFor(const ClassInfo& info, std::uint16_t pool, std::uint32_t maker, std::uint32_t key) = 0;

  // Whether the slot's object is one of the saved ones.
  virtual bool holds(std::uint32_t slot) const = 0;

 protected:
  ~SpawnGuide() = default;
};

// What made each object, and whose code is running. A loaded game needs both, to know what will be made again.
class Origins {
 public:
  struct Part {
    std::uint32_t maker = kNone;  // the slot whose constructor spawned it
    std::uint32_t makerGeneration = 0;
    std::uint32_t key = 0;    // tells it from the maker's other parts: by its name, and its place among namesakes
    std::uint32_t count = 0;  // of the parts that its own constructor spawned
  };

  // An object of the set-up that has been freed.
  struct Founder {
    void* memory = nullptr;
    std::uint16_t pool = 0;
  };

  // While one lives, an object's constructor, setter or first hook is running.
  class ObjectCode {
   public:
    explicit ObjectCode(Origins& origins, std::uint32_t onSpawnOf = kNone)
        : origins_(origins), outerRepeat_(origins.repeatDepth_) {
      ++origins.objectCodeDepth_;
      if (origins.guide && origins.guide->holds(onSpawnOf)) origins.repeatDepth_ = origins.objectCodeDepth_;
    }
    ObjectCode(const ObjectCode&) = delete;
    ObjectCode& operator=(const ObjectCode&) = delete;
    ~ObjectCode() {
      --origins_.objectCodeDepth_;
      origins_.repeatDepth_ = outerRepeat_;
    }

   private:
    Origins& origins_;
    int outerRepeat_;
  };

  SpawnGuide* guide = nullptr;

  // Whether the set-up's lambdas are kept after they have ended, since a saved game may bring them back.
  bool keepsSetUp = false;

  bool inObjectCode() const { return objectCodeDepth_ > 0; }
  bool inSetUpCode() const { return setUpSlots_ == kNone && !inObjectCode(); }

  // In a load, a part gets onSpawn() again, since its maker's constructor may rely on that. The lambdas that it makes
  // there end at once, as they are for onLoad() to make.
  bool inRepeatedOnSpawn() const { return repeatDepth_ == objectCodeDepth_; }

  void endSetUp(std::uint32_t slotCount) {
    if (setUpSlots_ == kNone) setUpSlots_ = slotCount;
  }
  void forgetSetUp() { setUpSlots_ = 0; }  // for the end of the world

  // Around each constructor. The first gives the key, if there is a maker.
  std::uint32_t beginSpawn(std::uint32_t maker, std::string_view name);
  void endSpawn(bool outermost) {
    --objectCodeDepth_;
    if (outermost) recent_.clear();
  }

  void notePart(std::uint32_t slot, const Part& part) { parts_.edit(slot) = part; }
  const Part& part(std::uint32_t slot) const { return parts_[slot]; }
  void release(std::uint32_t slot) { parts_.reset(slot); }

  // For the first object that a slot has had.
  void noteFirstFreed(std::uint32_t slot, const Founder& founder) {
    if (slot < setUpSlots_) founders_.edit(slot) = founder;
  }
  const Founder& founder(std::uint32_t slot) const { return founders_[slot]; }

  std::size_t heldBytes() const { return heldBy(parts_, founders_, recent_); }

 private:
  struct Recent {
    std::uint32_t maker, nameHash, number;
  };

  SparseColumn<Part> parts_;
  SparseColumn<Founder> founders_;
  std::vector<Recent> recent_;        // the parts made since the outermost constructor began
  std::uint32_t setUpSlots_ = kNone;  // until the set-up is over
  int objectCodeDepth_ = 0, repeatDepth_ = -1;
};

}  // namespace tercet::detail
