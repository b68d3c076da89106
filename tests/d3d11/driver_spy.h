// Stands between the engine and d3d11.dll, to count draws and bytes, and to remove a device, which Wine never does.
#pragma once

#include <cstddef>

namespace tercet::test {

struct DriverSpy {
  int devicesMade = 0;
  std::size_t drawCalls = 0, bufferBytes = 0;
  bool refuseDevices = false;

  // As Windows does: the latest device says that it has been removed, makes nothing more, and draws nothing.
  void removeDevice();
};

DriverSpy& driverSpy();

}  // namespace tercet::test
