#include "render/moving_poses.h"

#include "core/bits.h"
#include "render/four_poses.h"

namespace tercet::detail {
namespace {

constexpr std::uint32_t kDifference = PoseRecord::kSteadyPosition | PoseRecord::kSteadyRotation;

// How many records ahead memory is asked for.
constexpr std::ptrdiff_t kPosesAhead = 32, kRecordsAhead = 96;

// Which of a record's ways of telling its motion are to be used, as PoseRecord flags.
std::uint32_t sourcesOfMotion(std::uint32_t tag, bool interpolating) {
  if (tag & (PoseRecord::kSettled | PoseRecord::kCut)) {
    return tag & PoseRecord::kSettled || interpolating ? 0 : tag & PoseRecord::kHasVelocity;
  }
  return interpolating ? kDifference : tag & (kDifference | PoseRecord::kHasVelocity);
}

}  // namespace

void MovingPoses::beginPacket(const Packet& packet) {
  packet_ += kStampStep;
  if (packet_ == 0) {  // after 200 days at 60 Hz, when old stamps would pass for new
    for (std::uint32_t slot = 0; slot < poses_.capacity(); ++slot) {
      poses_.pose(slot).movingIn = 0;
      if (scales_[slot].changingIn != 0) scales_.edit(slot).changingIn = 0;
    }
    packet_ = 2 * kStampStep;
  }
  tick_ = static_cast<std::uint32_t>(packet.tick);
  perTick_ = 1 / static_cast<float>(packet.span);
  interpolating_ = packet.stage.graphics.smoothing == Smoothing::Interpolate;
}

void MovingPoses::setVelocity(const VelocityRecord& record) {
  Motion& motion = editMotion(record.slot);
  motion.step = record.linear;
  motion.source = Quat(0, record.angular);
}

std::size_t MovingPoses::setPoses(std::span<const PoseRecord> records, std::size_t count, std::uint32_t* escaped) {
  Run run{records.data(), records.data() + count, records.data() + records.size(), escaped};
  while (run.next != run.end) {
    const std::uint32_t sources = sourcesOfMotion(run.next->tag, interpolating_);
    if (sources == 0) {
      setStill(run);
    } else if (run.last - run.next > kPosesAhead && run.next[kPosesAhead].slot() - run.next->slot() < 2 * kPosesAhead) {
      sources == kDifference ? setMoving<true, true>(run, sources) : setMoving<false, true>(run, sources);
    } else {
      sources == kDifference ? setMoving<true, false>(run, sources) : setMoving<false, false>(run, sources);
    }
  }
  return static_cast<std::size_t>(run.escaped - escaped);
}

inline void MovingPoses::lookAhead(const PoseRecord* record, const PoseRecord* last) const {
  if (last - record <= kRecordsAhead) return;
  detail::prefetch(record + kRecordsAhead);
  prefetch(record[kPosesAhead].slot());
}

inline void MovingPoses::setStill(Run& run) {
  const PoseRecord* const record = run.next++;
  lookAhead(record, run.last);
  Pose& pose = poses_.pose(record->slot());
  Float4::load(&record->position).xyz().store(&pose.position);
  Float4::load(&record->rotation).store(&pose.rotation);
  *run.escaped++ = record->slot();
}

// The loop that runs for every moving object, and whose time is its count of instructions. It goes on while the records
// have the same flags and are of one block. Where their slots are dense, what lies further on will be wanted.
template <bool ByDifference, bool Dense>
inline void MovingPoses::setMoving(Run& run, std::uint32_t givenSources) {
  constexpr std::uint32_t kBlock = PoseTable::kBlock;
  const std::uint32_t sources = ByDifference ? kDifference : givenSources;
  const std::uint32_t packet = packet_, firstTag = run.next->tag / kBlock * kBlock, firstSlot = firstTag % kMaxSlots;
  PoseTable::Cell* const cells = poses_.withMotion(firstSlot);
  const Float4 perTick(perTick_), farthestShare(kMaxPhase * perTick_);
  const PoseRecord *record = run.next, *const end = run.end, *const last = run.last;
  std::uint32_t* escaped = run.escaped;
  for (std::size_t index = record->tag - firstTag; index < kBlock; index = record->tag - firstTag) {
    Pose& pose = cells[2 * index].pose;
    if constexpr (Dense) {
      prefetchBeyond(record, kRecordsAhead * sizeof(PoseRecord));
      prefetchBeyond(&pose, kPosesAhead * 2 * sizeof(PoseTable::Cell));
    } else {
      lookAhead(record, last);
    }
    Motion& motion = cells[2 * index + 1].motion;
    const Float4 position = Float4::load(&record->position), rotation = Float4::load(&record->rotation);
    const Float4 distance = position.xyz() - Float4::load(&pose.position).xyz(), travel = distance.abs();
    const Float4 leeway = Float4(motion.leeway) - travel.largest();
    Float4 step(0);
    std::uint32_t movingIn = packet;
    if (sources & PoseRecord::kHasVelocity) {
      step = Float4::load(&motion.step).xyz();
      if (lanesDiffering(Float4::load(&motion.source), Float4(0)) != 0) movingIn = packet + kByVelocity;
    }
    if (sources & PoseRecord::kSteadyPosition) step = distance * perTick;
    if (sources & PoseRecord::kSteadyRotation) {
      movingIn = packet + kFromPrevious;
      Float4::load(&pose.rotation).store(&motion.source);
    }
    const Float4 sweep = ByDifference ? travel * farthestShare : step.abs() * Float4(kMaxPhase);
    const Float4 zeroUnlessNan = (ByDifference ? rotation : rotation + distance) * Float4(0);
    if (pose.movingIn != movingIn - kStampStep || lanesAtMost(sweep + zeroUnlessNan, leeway) != 15) [[unlikely]] {
      *escaped++ = firstSlot + static_cast<std::uint32_t>(index);
    }
    step.store(&motion.step);
    motion.leeway = leeway.get<0>();
    position.store(&pose.position);
    pose.movingIn = movingIn;
    rotation.store(&pose.rotation);
    if (++record == end) break;
  }
  run.next = record;
  run.escaped = escaped;
}

// Each lane's answer depends on its own slot alone.
int MovingPoses::posesAt(const std::array<std::uint32_t, 4>& slots, float phase, Affine* matrices) const {
  static constexpr Motion kNoMotion{};
  const std::array<const Pose*, 4> poses{&pose(slots[0]), &pose(slots[1]), &pose(slots[2]), &pose(slots[3])};
  std::array<const Motion*, 4> motions{};
  for (std::size_t i = 0; i < 4; ++i)
    motions[i] = poses[i]->movingIn - packet_ <= kTurnMask ? &PoseTable::motionBeside(*poses[i]) : &kNoMotion;

  Quartet position = Quartet::gather([&](std::size_t i) { return &poses[i]->position; });
  const Quartet step = Quartet::gather([&](std::size_t i) { return &motions[i]->step; });
  const Float4 fromPrevious = position.w.wordsEqualTo(packet_ + kFromPrevious);
  const Float4 byVelocity = position.w.wordsEqualTo(packet_ + kByVelocity);
  const int moving = (fromPrevious | byVelocity | position.w.wordsEqualTo(packet_ + kNoTurn)).signs();
  position = {position.x + step.x * Float4(phase),
              position.y + step.y * Float4(phase),
              position.z + step.z * Float4(phase),
              {}};

  // As in turnOver(), with both ways worked out and one kept.
  const Quartet rotation = Quartet::gather([&](std::size_t i) { return &poses[i]->rotation; });
  const Quartet source = Quartet::gather([&](std::size_t i) { return &motions[i]->source; });
  const Quartet whole = turnBetween(source, rotation);
  const Float4 perW = Float4(1) / whole.w, halfPhase(0.5f * phase);
  const auto pick = [&](Float4 previous, Float4 velocity) {
    return (previous & fromPrevious) | (velocity & byVelocity);
  };
  const Float4 x = pick(whole.x * perW, source.x * halfPhase), y = pick(whole.y * perW, source.y * halfPhase),
               z = pick(whole.z * perW, source.z * halfPhase), squared = x * x + y * y + z * z;
  const float share = phase * perTick_;
  const Float4 factor =
      pick(Float4(share), Float4(1)) + pick(Float4((share * share - 1) * share / 3), Float4(1.0f / 3)) * squared;
  writeMatrices(position, turned(rotation, x * factor, y * factor, z * factor), matrices);

  const auto large = static_cast<std::uint64_t>(15 ^ lanesAtMost(squared, Float4(kSmallHalfAngleSquared)));
  forEachBit(large, [&](std::size_t i) { matrices[i] = poseAt(slots[i], phase); });
  return moving;
}

void MovingPoses::setScale(const ScaleRecord& record) {
  const bool changing = record.tick == tick_ && (record.scale.steady || interpolating_);
  scales_.edit(record.slot()) = {record.scale.value, record.scale.step, changing ? packet_ : 0};
}

Float4 MovingPoses::shareOfTurn(Float4 whole, float share) {
  if (whole.get<3>() < 0) whole = whole * Float4(-1);  // the short way round
  return Float4(axisAngle(whole.vec3(), 2 * std::atan2(glm::length(whole.vec3()), whole.get<3>()) * share));
}

}  // namespace tercet::detail
