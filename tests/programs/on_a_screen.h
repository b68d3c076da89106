#pragma once

#include <gtest/gtest.h>

#include "programs/process.h"
#include "support/eventually.h"

namespace tercet::test {

// An X server of the test's own, with no window manager.
class OnAScreen : public testing::Test {
 protected:
  explicit OnAScreen(int width = 400, int height = 300) : width_(width), height_(height) {}

  void SetUp() override {
    eventually([this] { return server_.ended() || server_.out().ends_with('\n'); });
    ASSERT_FALSE(server_.ended()) << "these tests need xvfb and xdotool: " << server_.finish().err;
    display_ = "DISPLAY=:" + std::to_string(std::stoi(server_.out()));
  }

  Words onDisplay(Words command) const {
    // D-Bus and the GLX driver leak a few blocks as a window closes, and the driver is unloaded before they could be
    // told apart by name. Headless runs are checked for leaks.
    command.insert(command.begin(), {display_, "ASAN_OPTIONS=detect_leaks=0"});
    return command;
  }

  void xdotool(Words words) const {
    words.insert(words.begin(), "xdotool");
    const Outcome outcome = run(folder_, onDisplay(words));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  // The server keeps its screen in an XWD file, which ends with the pixels as B, G, R and a spare byte.
  Image screen() const {
    const std::string file = contentsOf(folder_ / "Xvfb_screen0");
    Image image{width_, height_,
                std::vector<Pixel>(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_))};
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(file.data() + file.size()) - 4 * image.pixels.size();
    for (Pixel& pixel : image.pixels) {
      pixel = {bytes[2], bytes[1], bytes[0]};
      bytes += 4;
    }
    return image;
  }

  ScratchFolder folder_;

 private:
  int width_, height_;
  Process server_{
      folder_.path(),
      {"Xvfb", "-displayfd", "1", "-screen", "0", std::to_string(width_) + "x" + std::to_string(height_) + "x24",
       "-fbdir", ".", "-nolisten", "tcp", "-noreset", "-nocursor", "-r"}};
  std::string display_;
};

}  // namespace tercet::test
