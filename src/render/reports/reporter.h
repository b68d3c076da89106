#pragma once

#include "frame/reports/report_mailbox.h"
#include "render/reports/batch_survey.h"
#include "render/reports/view_lines.h"

namespace tercet::detail {

// Answers the debugger's request as a frame is drawn. It exists only while there is one.
class Reporter {
 public:
  Reporter(ReportMailbox& mailbox, const RenderScene& scene, Culler& culler)
      : mailbox_(mailbox), scene_(scene), culler_(culler), lines_(scene, culler) {}

  void beginFrame(std::uint64_t tick);
  bool drawsLines() const { return request_.bounds || request_.cells || request_.eye || request_.lines; }

  // In place of Culler::cull(), for a camera.
  void cull(std::uint32_t camera, const View& view, bool isMain, DrawList& list);

  // Null unless this frame's batches are wanted.
  BatchSurvey* survey() { return surveying_ ? &survey_ : nullptr; }

  // For the main view, once it has been culled.
  std::span<const LineVertex> lines(const View& view);

  // `measure` is called if it is wanted.
  void endFrame(FunctionRef<MemoryReport()> measure);

 private:
  ReportMailbox& mailbox_;
  const RenderScene& scene_;
  Culler& culler_;
  ReportRequest request_;
  bool surveying_ = false, measuring_ = false;
  BatchSurvey survey_;
  ViewLines lines_;
};

// Adds the scene's arrays, and its partitions.
void measureScene(const RenderScene& scene, MemoryReport& report);

}  // namespace tercet::detail
