#!/usr/bin/env bash
# test_d3d11.sh BUILD [GOOGLETEST FLAGS]: runs the Direct3D tests that ./dev d3d11 test has built.
set -euo pipefail
scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$(realpath "$1")
shift

export TERCET_SHADER_CACHE=$build/tests/shaders
if [[ ! -e $("$scripts/wine.sh" set-up)/usr/lib/x86_64-linux-gnu/libvkd3d-utils.so.1 ]]; then
  echo "==> Skipping the tests named *Geometry*: Wine's own compiler takes no geometry shaders" >&2
  export GTEST_FILTER='-*Geometry*'
fi
unset DISPLAY WAYLAND_DISPLAY # each gets a virtual one, so no window takes the user's keys
for program in gpu_test d3d11_test; do
  echo "==> $program on Direct3D" >&2
  timeout 900 "$scripts/wine.sh" run "$build/tests/$program.exe.so" --gtest_brief=1 "$@"
done
echo "==> The command and the game on Direct3D" >&2
timeout 900 "$build/tests/d3d11_programs_test" --gtest_brief=1 "$@"
(($# > 0)) || "$scripts/check_windows_sources.sh"
