#pragma once

#include <map>

#include "assets/animation/node_ranges.h"
#include "assets/animation/pose_sampler.h"

namespace tercet::detail {

// Bounds that hold at every moment of a clip or a cross-fade. They are worked out from the ranges of the keys and not
// from samples: a node that turns at all is taken to turn every way.
class PoseBounds {
 public:
  // A box, and a sphere about the origin of the same space.
  struct Volume {
    Aabb box{};
    float reach = 0;

    void add(const Volume& other);
    Volume padded(float margin) const;
  };

  explicit PoseBounds(const Rig& rig);

  // `overshoot` is the sum of overshootOf() for the morph weights that are set by hand.
  Volume ofMesh(const Timeline& timeline, float overshoot);

  // How far this weight may move a vertex beyond what ofMesh() allows for anyway, which is at least from 0 to 1.
  float overshootOf(std::uint32_t morph, float weight) const;

  // Where the node's origin may be, and the most that it may magnify what is attached to it.
  Volume ofBone(const Timeline& timeline, std::size_t node, float& scale);

 private:
  // For one clip, or for all.
  struct Envelope {
    std::vector<NodeRange> ranges{};
    Volume mesh{};
    float scale = 0;  // the most that a joint magnifies its vertices
  };

  void addPiece(const Rig::Piece& piece);
  const Envelope& envelopeOf(const Timeline& timeline);
  Envelope makeEnvelope(std::span<const AnimationClip> clips) const;

  const Rig& rig_;
  std::vector<Vec2> weightRanges_;     // that are allowed for
  std::vector<float> longestOffsets_;  // by weight
  std::vector<Volume> held_;           // by node: the vertices that it moves, in its own space
  Volume still_;                       // the parts that never move
  float bulge_ = 1;                    // how far dual quaternions may swell a sphere
  float dualReach_ = 0;                // of the vertices that use them
  std::map<std::uint32_t, Envelope> envelopes_;
};

}  // namespace tercet::detail
