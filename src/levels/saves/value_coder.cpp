#include "levels/saves/value_coder.h"

namespace tercet::detail {
namespace {

template <class T>
void transferPlain(Archive& archive, Value& value) {
  T plain = archive.reading() ? T{} : value.as<T>();
  archive(plain);
  if (archive.reading()) value = plain;
}

}  // namespace

Ref<Spatial> ValueCoder::objectAt(std::uint32_t slot) const {
  return graph_ && slot < graph_->slotCount() && graph_->alive(slot) ? graph_->object(slot) : nullptr;
}

void ValueCoder::transferObject(Archive& archive, Ref<Spatial>& object) const {
  std::uint32_t slot = slotOf(object);
  archive(slot);
  if (archive.reading()) object = objectAt(slot);
}

void ValueCoder::transferAsset(Archive& archive, Value empty, Value& value) const {
  std::uint32_t number = archive.reading() ? kNone : keeper_->asset(value);
  archive(number);
  if (!archive.reading()) return;
  const bool given =
      number != kNone && archive.require(number < kept_->assets.size() && kept_->assets[number].kind() == empty.kind());
  if (given) {
    value = kept_->assets[number];
  } else {
    value = std::move(empty);
  }
}

void ValueCoder::transfer(Archive& archive, ValueKind kind, Value& value) const {
  switch (kind) {
    case ValueKind::None: return;
    case ValueKind::Bool: return transferPlain<bool>(archive, value);
    case ValueKind::Int: return transferPlain<std::int64_t>(archive, value);
    case ValueKind::Float: return transferPlain<float>(archive, value);
    case ValueKind::String: return transferPlain<std::string>(archive, value);
    case ValueKind::Vec2: return transferPlain<Vec2>(archive, value);
    case ValueKind::Vec3: return transferPlain<Vec3>(archive, value);
    case ValueKind::Color: return transferPlain<Color>(archive, value);
    case ValueKind::Rotation: return transferPlain<Quat>(archive, value);
    case ValueKind::Object: {
      Ref<Spatial> object = archive.reading() ? nullptr : value.as<Ref<Spatial>>();
      transferObject(archive, object);
      value = object;
      return;
    }
    case ValueKind::Mesh: return transferAsset(archive, MeshPtr(), value);
    case ValueKind::Material: return transferAsset(archive, MaterialPtr(), value);
    case ValueKind::Effect: return transferAsset(archive, EffectPtr(), value);
    case ValueKind::Shape: return transferAsset(archive, Shape(), value);
  }
  archive.require(false);
}

void ValueCoder::transfer(Archive& archive, Value& value) const {
  ValueKind kind = value.kind();
  archive(kind);
  transfer(archive, kind, value);
}

void ValueCoder::transfer(Archive& archive, std::vector<Value>& values) const {
  archive.list(values, [&](Value& value) { transfer(archive, value); });
}

void ValueCoder::transfer(Archive& archive, SavedWiring& wiring) const {
  archive(wiring.queued, wiring.lastRunTick, wiring.setUpCount);
  archive.list(wiring.links, [&](SavedLink& link) {
    transferObject(archive, link.source);
    transferObject(archive, link.target);
    archive(link.output, link.targetName, link.input, link.delay, link.times, link.connected, link.needsCode,
            link.setUpNumber);
    transfer(archive, link.parameter);
    archive.require(!link.connected || checkDelayAndTimes(link.delay, link.times));
  });
  archive.list(wiring.events, [&](SavedEvent& event) {
    archive(event.link, event.due, event.order, event.delayed);
    transfer(archive, event.value);
    transferObject(archive, event.activator);
    archive.require(event.link < wiring.links.size());
  });
}

}  // namespace tercet::detail
