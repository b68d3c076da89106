#pragma once

#include <windows.h>

#include <string>
#include <string_view>
#include <vector>

namespace tercet::detail {

// With a zero at the end. It is not a std::wstring, since under Wine a wchar_t has 32 bits.
std::vector<WCHAR> toWide(std::string_view utf8);
std::string fromWide(const WCHAR* text);

std::string readClipboard(HWND owner);
void writeClipboard(HWND owner, std::string_view utf8);

}  // namespace tercet::detail
