// What the debugger may ask of the renderer, and the answers.
#pragma once

#include <tercet/core/lens.h>

#include <memory>
#include <optional>
#include <vector>

#include "frame/packet.h"
#include "frame/reports/stage_timer.h"

namespace tercet::detail {

// A camera as it was at some moment, to cull with in place of the one that is drawn.
struct CullingEye {
  Vec3 position{0};
  Quat rotation = kNoRotation;
  Lens lens{};
  float aspect = 1;
  std::uint32_t layers = ~0u;

  Mat4 viewProjection() const { return lens.matrix(aspect) * viewMatrix(position, rotation); }
};

// What is drawn goes in the main view: the free camera's, or else that of the first camera on the screen.
struct ReportRequest {
  bool bounds = false, cells = false;
  std::uint32_t mostBoxes = 1000;  // of each of those two; the nearest are drawn
  std::optional<CullingEye> eye{};
  std::shared_ptr<const std::vector<LineVertex>> lines{};  // in pairs

  // One report is made for each new number. 0 asks for none.
  std::uint32_t batches = 0, memory = 0;
};

// One draw: a pass over one part of one mesh, for any number of objects.
struct BatchRow {
  // What the device had to be given anew after the row before.
  enum Change : std::uint8_t { kShader = 1, kStates = 2, kMaterial = 4, kBuffers = 8 };
  enum class Kind : std::uint8_t { Objects, Sky, Lines, Shadows };  // the last sums up the draws of one shadow's view

  Kind kind = Kind::Objects;
  std::uint32_t camera = kNone;      // its slot; kNone for the free one
  std::uint32_t look = kNone;        // the number that the simulation gave its objects' MeshRenderer
  std::uint32_t part = 0, pass = 0;  // `part` is among the mesh's
  std::uint32_t level = 0;
  bool mirrored = false, blended = false;
  std::uint8_t changes = 0;
  std::uint32_t draws = 1, instances = 0;
  std::uint32_t firstObject = 0;  // in BatchReport::objects, if its kind is Objects
  std::size_t triangles = 0;      // of all its instances
};

struct BatchReport {
  std::uint64_t tick = 0;
  std::uint32_t mainCamera = kNone;
  std::vector<BatchRow> rows{};          // in the order of drawing
  std::vector<std::uint32_t> objects{};  // slots
};

struct MemoryPart {
  enum class Owner : std::uint8_t { Simulation, Renderer, Device };

  Owner owner{};
  const char* name = "";  // a literal
  std::size_t bytes = 0;
};
using MemoryReport = std::vector<MemoryPart>;

// What the last frame drew of the boxes that were asked for.
struct BoxCounts {
  std::size_t bounds = 0, culled = 0, cells = 0;  // `culled` are among `bounds`
  bool moreBounds = false, moreCells = false;     // the limit left some out
  bool usersPartition = false;                    // which has no cells to show
};

// A tick, a frame, or the debugger's work between two ticks.
struct TimedRun {
  enum class Kind : std::uint8_t { Tick, Frame, Debugger };

  Kind kind{};
  std::uint64_t number = 0;
  std::size_t bytes = 0;    // in a tick's packet; that a frame sent to the device
  std::size_t objects = 0;  // a tick's records; a frame's visible ones
  std::size_t laps = 0;
};

// All that has come since it was last collected.
struct Reports {
  std::vector<TimedRun> runs{};
  std::vector<Lap> laps{};  // run after run
  std::optional<BatchReport> batches{};
  std::optional<MemoryReport> memory{};
  std::optional<BoxCounts> boxes{};
};

}  // namespace tercet::detail
