#!/usr/bin/env bash
# Compiles the Windows-only sources with MinGW, against real Windows headers, and runs clang-tidy on them.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The libraries' headers are portable, but /usr/include also has Linux's own.
mkdir "$work/include"
ln -s /usr/include/{fmt,glm,simde,spirv_cross} "$work/include"
flags=(-std=c++20 -DNOMINMAX -DWIN32_LEAN_AND_MEAN -I "$root/include" -I "$root/src" -isystem "$work/include"
  -isystem "$work/include/spirv_cross")

# One unit, since parsing the headers is most of the work.
for source in "$root"/src/{gpu/d3d11,platform/win32}/*.cpp; do echo "#include \"$source\""; done >"$work/windows.cpp"

echo "==> MinGW and clang-tidy on the Windows-only sources" >&2
x86_64-w64-mingw32-g++-posix "${flags[@]}" -D_WIN32_WINNT=0x0A00 -Wall -Wextra -Wconversion -Werror -Wa,-mbig-obj \
  -c "$work/windows.cpp" -o "$work/windows.o" &
compiler=$!
status=0
x86_64-w64-mingw32-g++-posix "${flags[@]}" -Wall -Wextra -Wconversion -Werror -fsyntax-only \
  "$root/src/core/files.cpp" || status=1
clang-tidy --quiet --config-file="$root/.clang-tidy" "$work/windows.cpp" -- "${flags[@]}" \
  -isystem "$("$root/scripts/wine.sh" set-up)/usr/include/wine/wine/windows" 2> >(grep -v 'warnings\? generated' >&2) || status=1
wait "$compiler" || status=1
exit "$status"
