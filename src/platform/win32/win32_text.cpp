#include "platform/win32/win32_text.h"

#include <cstring>

namespace tercet::detail {

std::vector<WCHAR> toWide(std::string_view utf8) {
  const auto bytes = static_cast<int>(utf8.size());
  std::vector<WCHAR> wide(utf8.size() + 1);
  wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), bytes, wide.data(), bytes)) + 1);
  return wide;
}

std::string fromWide(const WCHAR* text) {
  const int bytes = WideCharToMultiByte(CP_UTF8, 0, text, -1, nullptr, 0, nullptr, nullptr);
  if (bytes < 1) return {};
  std::string utf8(static_cast<std::size_t>(bytes), '\0');
  WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8.data(), bytes, nullptr, nullptr);
  utf8.pop_back();
  return utf8;
}

std::string readClipboard(HWND owner) {
  if (!OpenClipboard(owner)) return {};
  std::string utf8;
  HANDLE memory = GetClipboardData(CF_UNICODETEXT);
  if (const void* text = memory ? GlobalLock(memory) : nullptr) {
    utf8 = fromWide(static_cast<const WCHAR*>(text));
    GlobalUnlock(memory);
  }
  CloseClipboard();
  return utf8;
}

void writeClipboard(HWND owner, std::string_view utf8) {
  if (!OpenClipboard(owner)) return;
  const std::vector<WCHAR> wide = toWide(utf8);
  HGLOBAL memory = GlobalAlloc(GMEM_MOVEABLE, wide.size() * sizeof(WCHAR));
  if (void* text = memory ? GlobalLock(memory) : nullptr) {
    std::memcpy(text, wide.data(), wide.size() * sizeof(WCHAR));
    GlobalUnlock(memory);
    EmptyClipboard();
    if (!SetClipboardData(CF_UNICODETEXT, memory)) GlobalFree(memory);
  }
  CloseClipboard();
}

}  // namespace tercet::detail
