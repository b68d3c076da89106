#pragma once

#include <cstddef>
#include <cstdint>

namespace tercet {

// What the simulation did in one tick.
struct TickStats {
  std::size_t objectsVisited = 0;  // once for each update, integration, destruction and record
  std::size_t objectRecords = 0;   // sent to the renderer
  std::size_t packetBytes = 0;     // in those records
  std::size_t deliveries = 0;      // of entity I/O
};

// What the renderer did in one frame.
struct FrameStats {
  std::uint64_t frames = 0;        // drawn so far
  std::uint64_t tick = 0;          // the one shown
  std::size_t visibleObjects = 0;  // once for each camera that shows it
  std::size_t visibleLights = 0;   // likewise
  std::size_t particles = 0;       // likewise
  std::size_t posedObjects = 0;    // animated ones whose poses were worked out
  std::size_t shadowViews = 0;     // cascades and spot lights' shadows
  std::size_t triangles = 0;       // this and the rest count shadows too
  std::size_t draws = 0;           // each is one part of one mesh, for any number of instances
  std::size_t stateChanges = 0;    // of pipeline, material and vertex buffer
  std::size_t bytesSent = 0;       // to the device
  float milliseconds = 0;          // from the start of culling to the last draw call
};

}  // namespace tercet
