// Makes a Linux program's objects into a program that Wine can run (see cmake/Wine.cmake).
#include <dlfcn.h>

#include <bit>
#include <csignal>
#include <cstdlib>

#include "platform/win32/win32_text.h"
#include "platform/window.h"
#include "platform/wine/window_manager.h"

// clang-format off
#include <shellapi.h>  // after windows.h
// clang-format on

// C++ does not let main() be called by its name.
int programMain(int argc, char** argv) __asm__("main");

namespace {

// Wine cannot unwind through Linux code, and after a crash there it would leave the process hanging.
LONG WINAPI endOnCrash(EXCEPTION_POINTERS* exception) {
  Dl_info library{};
  if (dladdr(exception->ExceptionRecord->ExceptionAddress, &library) != 0) {
    std::signal(SIGSEGV, SIG_DFL);
    std::raise(SIGSEGV);
  }
  return EXCEPTION_CONTINUE_SEARCH;
}

LRESULT CALLBACK afterMessage(int code, WPARAM word, LPARAM data) {
  const auto& message = *std::bit_cast<const CWPRETSTRUCT*>(data);
  if (message.message == WM_WINDOWPOSCHANGED &&
      (std::bit_cast<const WINDOWPOS*>(message.lParam)->flags & SWP_SHOWWINDOW)) {
    if (HANDLE window = GetPropA(message.hwnd, "__wine_x11_whole_window"))
      tercet::detail::standInForWindowManager(std::bit_cast<unsigned long>(window));
  }
  return CallNextHookEx(nullptr, code, word, data);
}

}  // namespace

// Wine's own entry point would give main() its arguments in a Windows code page, and leave it in the root folder.
extern "C" void WINAPI startUnderWine() {
  std::signal(SIGABRT, SIG_DFL);
  AddVectoredExceptionHandler(1, endOnCrash);
  SetWindowsHookExW(WH_CALLWNDPROCRET, afterMessage, nullptr, GetCurrentThreadId());

  int count = 0;
  WCHAR** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments(static_cast<std::size_t>(count));
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    arguments[i] = tercet::detail::fromWide(wide[i]);
    if (i == 0) arguments[0].erase(0, arguments[0].rfind('\\') + 1);
    pointers[i] = arguments[i].data();
  }
  std::error_code ignored;
  if (const char* folder = std::getenv("PWD")) std::filesystem::current_path(folder, ignored);
  std::exit(programMain(count, pointers.data()));  // and not ExitProcess: static destructors may still need Direct3D
}

namespace tercet::detail {

// The process's own file is Wine's loader.
std::filesystem::path programFolder() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&startUnderWine), &library);
  return std::filesystem::weakly_canonical(library.dli_fname).parent_path();
}

}  // namespace tercet::detail
