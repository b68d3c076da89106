#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <memory>

#include "core/files.h"
#include "platform/window.h"

namespace tercet::detail {

std::filesystem::path programFolder() {
  const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetBasePath(), SDL_free);
  return folder ? fromUtf8(folder.get()) : ".";
}

}  // namespace tercet::detail
