#include "audio/quiet_libraries.h"

#include <SDL_loadso.h>
#include <SDL_stdinc.h>

#include <string_view>

namespace tercet::detail {
namespace {

constexpr const char* kOpenAlLogLevel = "ALSOFT_LOGLEVEL";

using AlsaErrorHandler = void (*)(const char*, int, const char*, int, const char*, ...);
void ignoreAlsaError(const char*, int, const char*, int, const char*, ...) {}

}  // namespace

void quietOpenAl() { SDL_setenv(kOpenAlLogLevel, "0", 0); }

// OpenAL loads the same copy, and neither unloads it.
void quietAlsa() {
  const char* level = SDL_getenv(kOpenAlLogLevel);
  if (level && std::string_view(level) != "0") return;
  static void* const alsa = SDL_LoadObject("libasound.so.2");
  void* setHandler = alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : nullptr;
  if (setHandler) reinterpret_cast<int (*)(AlsaErrorHandler)>(setHandler)(ignoreAlsaError);
}

}  // namespace tercet::detail
