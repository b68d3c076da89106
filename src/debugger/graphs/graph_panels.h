// The panels that show the spatial graph, the render graph and their costs.
#pragma once

#include "debugger/graphs/report_session.h"
#include "debugger/panel.h"

namespace tercet::detail {

// The timing panel keeps the session going, whichever tab is in front, so the others need it.
std::unique_ptr<Panel> makeTimingPanel(std::shared_ptr<ReportSession> session);
std::unique_ptr<Panel> makeCullingPanel(std::shared_ptr<ReportSession> session);
std::unique_ptr<Panel> makeBatchesPanel(std::shared_ptr<ReportSession> session);
std::unique_ptr<Panel> makeMemoryPanel(std::shared_ptr<ReportSession> session);

inline void addGraphPanels(const DebuggerHost& host, Panels& panels) {
  if (!host.reports) return;
  const auto session = std::make_shared<ReportSession>(*host.reports);
  for (const auto make : {makeTimingPanel, makeCullingPanel, makeBatchesPanel, makeMemoryPanel})
    panels.push_back(make(session));
}

}  // namespace tercet::detail
