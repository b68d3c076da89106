#include "replay/play_log.h"

#include <algorithm>
#include <cmath>

#include "frame/pad_rules.h"
#include "replay/byte_stream.h"

namespace tercet::detail {
namespace {

// These are in recordings: add new ones at the end.
enum class EntryTag : std::uint8_t {
  Press = 1,
  Release,
  MouseMove,
  Wheel,
  Resize,
  Quit,
  Edit,
  Loads,
  Reload,
  KeyLabel,
  PadPlug,
  PadUnplug,
  PadButton,
  PadStick,
  Answer
};

void writeTag(ByteSink& out, EntryTag tag) { out.fixed(static_cast<std::uint8_t>(tag), 1); }

void writePair(ByteSink& out, Vec2 pair) {
  out.real(pair.x);
  out.real(pair.y);
}

Vec2 readPair(ByteSource& in) {
  const float x = in.real(), y = in.real();
  if (!std::isfinite(x) || !std::isfinite(y)) in.reject();
  return {x, y};
}

void writePadEvent(ByteSink& out, const InputEvent& event) {
  using Kind = InputEvent::Kind;
  const auto begin = [&](EntryTag tag) {
    writeTag(out, tag);
    out.fixed(event.pad, 1);
  };
  if (event.kind == Kind::PadPlug) {
    begin(EntryTag::PadPlug);
    out.fixed(static_cast<std::uint8_t>(event.style), 1);
  } else if (event.kind == Kind::PadUnplug) {
    begin(EntryTag::PadUnplug);
  } else if (event.kind == Kind::PadButton) {
    begin(EntryTag::PadButton);
    out.number(static_cast<std::uint16_t>(event.key));
    out.real(withinUnit(event.position.x));
  } else {
    begin(EntryTag::PadStick);
    out.fixed(static_cast<std::uint8_t>(event.stick), 1);
    writePair(out, {withinUnit(event.position.x), withinUnit(event.position.y)});
  }
}

void writeEvent(ByteSink& out, const InputEvent& event) {
  using Kind = InputEvent::Kind;
  if (event.kind == Kind::Press || event.kind == Kind::Release) {
    writeTag(out, event.kind == Kind::Press ? EntryTag::Press : EntryTag::Release);
    out.number(static_cast<std::uint16_t>(event.key));
  } else if (event.kind == Kind::MouseMove) {
    writeTag(out, EntryTag::MouseMove);
    writePair(out, event.position);
    writePair(out, event.delta);
  } else if (event.kind == Kind::Wheel) {
    writeTag(out, EntryTag::Wheel);
    writePair(out, event.delta);
  } else if (event.kind == Kind::Resize) {
    writeTag(out, EntryTag::Resize);
    writePair(out, event.position);
  } else if (event.kind == Kind::Quit) {
    writeTag(out, EntryTag::Quit);
  } else if (event.kind == Kind::KeyLabel) {
    writeTag(out, EntryTag::KeyLabel);
    out.number(static_cast<std::uint16_t>(event.key));
    out.fixed(event.character, 4);
  } else if (event.fromPad()) {
    writePadEvent(out, event);
  } else {
    fail("an event that is not a game's was given to its log");
  }
}

Key readKey(ByteSource& in) {
  const std::uint64_t code = in.number();
  if (code > 0xffff) in.reject();
  return static_cast<Key>(code);
}

template <class Enum>
Enum readChoice(ByteSource& in, Enum last) {
  const std::uint64_t value = in.fixed(1);
  if (value > static_cast<std::uint64_t>(last)) in.reject();
  return static_cast<Enum>(value);
}

InputEvent readPadEvent(ByteSource& in, EntryTag tag) {
  const auto pad = static_cast<int>(in.fixed(1));
  if (tag == EntryTag::PadUnplug) return InputEvent::unplug(pad);
  if (tag == EntryTag::PadPlug) return InputEvent::plug(pad, readChoice(in, PadStyle::Nintendo));
  if (tag == EntryTag::PadButton) {
    const Key key = readKey(in);
    return InputEvent::push(key, in.real(), pad);
  }
  const Stick stick = readChoice(in, Stick::Right);
  return InputEvent::tilt(stick, readPair(in), pad);
}

LogEntry readEntry(ByteSource& in) {
  const auto tag = static_cast<EntryTag>(in.fixed(1));
  switch (tag) {
    case EntryTag::Press: return {.event = {.kind = InputEvent::Kind::Press, .key = readKey(in)}};
    case EntryTag::Release: return {.event = {.kind = InputEvent::Kind::Release, .key = readKey(in)}};
    case EntryTag::KeyLabel: {
      const Key key = readKey(in);
      return {.event = InputEvent::label(key, static_cast<char32_t>(in.fixed(4)))};
    }
    case EntryTag::PadPlug:
    case EntryTag::PadUnplug:
    case EntryTag::PadButton:
    case EntryTag::PadStick: return {.event = readPadEvent(in, tag)};
    case EntryTag::MouseMove: {
      const Vec2 position = readPair(in);
      return {.event = InputEvent::mouseMove(position, readPair(in))};
    }
    case EntryTag::Wheel: return {.event = {.kind = InputEvent::Kind::Wheel, .delta = readPair(in)}};
    case EntryTag::Resize: return {.event = {.kind = InputEvent::Kind::Resize, .position = readPair(in)}};
    case EntryTag::Quit: return {.event = InputEvent::quit()};
    case EntryTag::Edit: return {.kind = LogEntry::Kind::Edit, .bytes = in.block()};
    case EntryTag::Answer: return {.kind = LogEntry::Kind::Answer, .bytes = in.block()};
    case EntryTag::Loads: return {.kind = LogEntry::Kind::Loads, .count = in.number()};
    case EntryTag::Reload: return {.kind = LogEntry::Kind::Reload};
  }
  in.reject();
  return {};
}

// The first run that begins after `tick`.
template <class Runs>
auto runAfter(Runs& runs, std::uint64_t tick) {
  return std::partition_point(runs.begin(), runs.end(), [tick](const auto& run) { return run.first <= tick; });
}

}  // namespace

void PlayLog::add(const LogEntry& entry) {
  ByteSink out(bytes_);
  out.number(end_.tick - end_.entryTick);
  switch (entry.kind) {
    case LogEntry::Kind::Input: writeEvent(out, entry.event); break;
    case LogEntry::Kind::Edit:
    case LogEntry::Kind::Answer:
      writeTag(out, entry.kind == LogEntry::Kind::Edit ? EntryTag::Edit : EntryTag::Answer);
      out.block(entry.bytes);
      break;
    case LogEntry::Kind::Loads:
      writeTag(out, EntryTag::Loads);
      out.number(entry.count);
      break;
    case LogEntry::Kind::Reload: writeTag(out, EntryTag::Reload); break;
  }
  end_ = {end_.tick, bytes_.size(), end_.tick};
}

std::optional<LogEntry> PlayLog::next(Position& position) const {
  ByteSource in(between(position, end_));
  if (in.rest().empty() || position.entryTick + in.number() != position.tick) return std::nullopt;
  const LogEntry entry = readEntry(in);
  position = {position.tick, bytes_.size() - in.rest().size(), position.tick};
  return entry;
}

void PlayLog::cut(const Position& position) {
  end_ = position;
  bytes_.resize(end_.offset);
  checks_.erase(runAfter(checks_, end_.tick), checks_.end());
  if (checks_.empty()) return;
  Checks& last = checks_.back();
  last.values.resize(static_cast<std::size_t>(std::min<std::uint64_t>(last.values.size(), end_.tick + 1 - last.first)));
}

std::uint64_t PlayLog::check(std::uint64_t tick) const {
  const auto after = runAfter(checks_, tick);
  if (after == checks_.begin()) return 0;
  const Checks& run = after[-1];
  return tick - run.first < run.values.size() ? run.values[static_cast<std::size_t>(tick - run.first)] : 0;
}

void PlayLog::setCheck(std::uint64_t tick, std::uint64_t check) {
  const auto after = runAfter(checks_, tick);
  if (after == checks_.begin() || tick - after[-1].first > after[-1].values.size()) {
    checks_.insert(after, {tick, {check}});
    return;
  }
  std::vector<std::uint64_t>& values = after[-1].values;
  const auto index = static_cast<std::size_t>(tick - after[-1].first);
  values.resize(std::max(values.size(), index + 1));
  values[index] = check;
}

std::span<const std::byte> PlayLog::between(const Position& from, const Position& to) const {
  return std::span(bytes_).subspan(from.offset, to.offset - from.offset);
}

bool PlayLog::extend(std::span<const std::byte> entries, std::uint64_t tick) {
  if (tick < end_.tick) return false;
  std::uint64_t entryTick = end_.entryTick;
  for (ByteSource in(entries); !in.rest().empty();) {
    const std::uint64_t gap = in.number();
    if (gap > tick - entryTick) return false;
    entryTick += gap;
    // Only an edit takes effect without a tick after it.
    const bool isEdit = readEntry(in).kind == LogEntry::Kind::Edit;
    if (!in.sound() || entryTick < end_.tick || (entryTick == tick && !isEdit)) return false;
  }
  ByteSink(bytes_).raw(entries);
  end_ = {tick, bytes_.size(), entryTick};
  return true;
}

}  // namespace tercet::detail
