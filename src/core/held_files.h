#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <vector>

namespace tercet::detail {

// Keeps a replay off the disk. While it is holding, what replaceFile() is given on its thread stays in memory.
// findFile() and readFile() see it there, so a game that loads what it has saved goes the same way again.
class HeldFiles {
 public:
  // While one lives, this thread's writes reach the disk.
  class Exemption {
   public:
    Exemption();
    Exemption(const Exemption&) = delete;
    Exemption& operator=(const Exemption&) = delete;
    ~Exemption();
  };

  HeldFiles();
  HeldFiles(const HeldFiles&) = delete;
  HeldFiles& operator=(const HeldFiles&) = delete;
  ~HeldFiles();

  bool holding = false;
  void forget();

  // For files.cpp. hold() is false if the write is for the disk, and find() is null if the file is.
  static bool hold(const std::filesystem::path& file, std::span<const std::byte> bytes);
  static const std::vector<std::byte>* find(const std::filesystem::path& file);

 private:
  HeldFiles* outer_;
  std::map<std::filesystem::path, std::vector<std::byte>> files_;
  std::size_t bytes_ = 0;
};

}  // namespace tercet::detail
