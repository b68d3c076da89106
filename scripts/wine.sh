#!/usr/bin/env bash
# Wine 10, in a cache folder of its own, for running the Direct3D programs on Linux.
#
#   wine.sh set-up                     fetches it if need be, and prints its folder
#   wine.sh run PROGRAM [ARGUMENTS]    runs an .exe.so; with no display, on a virtual one
#
# Debian 12's own Wine cannot compile real shaders, so this unpacks Debian 13's beside the C library that it needs.
# Nothing is installed in the system. TERCET_CACHE moves the folder; deleting it is always safe.
set -euo pipefail

wine=${TERCET_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tercet}/wine-10.1
[[ $wine == /* ]] || wine=$PWD/$wine
libraries=$wine/usr/lib/x86_64-linux-gnu
tools=$wine/usr/lib/wine
session='' program='' screen=''

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# shellcheck disable=SC2016  # apt expands these
debian_mirror() {
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# unpack SUITE PACKAGE...: through an apt of our own, which checks signatures as the system's does.
unpack() {
  local apt=$session/apt-$1 mirror package
  mirror=$(debian_mirror)
  [[ -n $mirror ]] || die "apt's sources name no Debian mirror, or have never been fetched. Run: sudo apt-get update"
  mkdir -p "$apt"/{lists/partial,none}
  echo "deb [arch=amd64 signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main" >"$apt/sources.list"
  local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/none"
    -o "Dir::Etc::Preferences=$apt/none/file" -o "Dir::Etc::PreferencesParts=$apt/none" -o APT::Default-Release=
    -o "Dir::State::Lists=$apt/lists" -o Dir::State::Status=/dev/null -o "Dir::Cache=$apt" -o Acquire::Languages=none
    -o Acquire::Retries=3 -o APT::Update::Error-Mode=any)
  (cd "$apt" && apt-get "${options[@]}" update && apt-get "${options[@]}" download "${@:2}") >"$apt/log" 2>&1 ||
    { cat "$apt/log" >&2 && return 1; }
  for package in "$apt"/*.deb; do dpkg-deb -x "$package" "$wine" || return; done
  rm "$apt"/*.deb
}

# Wine 10's shader compiler takes no geometry shaders. Its next version is only in Debian's unstable suite, which may
# change in any way, so everything else works without it.
add_newer_compiler() {
  unpack sid libc6 libvkd3d-utils1 libvkd3d-shader1 libvkd3d1 &&
    "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries" --list "$libraries/libvkd3d-utils.so.1" >/dev/null &&
    return
  say "Going on with Wine's own shader compiler, which takes no geometry shaders"
  rm -f "$libraries"/libvkd3d*
  return 1
}

relocate() {
  local tool
  for tool in wine64 wineserver64 winebuild; do
    patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" --force-rpath --set-rpath "$libraries" "$tools/$tool"
  done
  patchelf --add-needed libm.so.6 "$tools/wine64" # before a system library can bring in the system's
  ln -sf wineserver64 "$tools/wineserver"
  ln -s . "$wine/usr/share/wine/wine" # where the server looks for its data
}

use_prefix() {
  export WINEPREFIX=$1 WINESERVER=$tools/wineserver64 WINEDEBUG=${WINEDEBUG:--all} LC_ALL=C.UTF-8
  export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe,winewayland.drv='
  unset WINEARCH WINELOADER WINEDLLPATH
  unset TMPDIR # with it set, Debian's wineserver aborts
}

stop_wine() {
  "$tools/wineserver64" -k 2>/dev/null || true
  "$tools/wineserver64" -w 2>/dev/null || true
  local sockets # the server's folder in /tmp, which it leaves behind
  sockets=$(cat "$WINEPREFIX/wineserver" 2>/dev/null) || return 0
  [[ ! $sockets =~ ^wine-[[:alnum:]]+$ ]] || rm -rf "/tmp/$sockets" "$WINEPREFIX/wineserver"
}

make_prefix() {
  local system=$wine/prefix/drive_c/windows/system32
  mkdir -p "$system"
  cp "$wine/usr/x86_64-w64-mingw32/lib/zlib1.dll" "$system" # Debian's Wine looks for it outside this folder
  use_prefix "$wine/prefix"
  DISPLAY='' "$tools/wine64" wineboot --init >"$session/log" 2>&1 9>&- || { cat "$session/log" >&2 && die "Wine cannot start"; }
  stop_wine
  echo disable >"$wine/prefix/.update-timestamp"
}

set_up() {
  [[ $(uname -m) == x86_64 ]] || die "Wine is set up only on x86-64"
  mkdir -p "$(dirname "$wine")"
  exec 9>"$wine.lock"
  flock 9
  if [[ ! -e $wine/ready ]]; then
    say "Setting Wine up in $wine (about 1.7 GB, once)"
    rm -rf "$wine"
    mkdir "$wine"
    unpack trixie libwine libwine-dev wine64 wine64-tools libz-mingw-w64 || die "Wine cannot be fetched"
    add_newer_compiler || unpack trixie libc6 || die "Wine's C library cannot be fetched"
    relocate
    make_prefix
    touch "$wine/ready"
  fi
  echo "$wine"
}

# Wine draws even a picture for no window through an X display. Keys do not repeat on it, however slow a test is.
start_screen() {
  mkfifo "$session/display"
  Xvfb -displayfd 3 -screen 0 1920x1080x24 -nolisten tcp -noreset -ardelay 60000 \
    3>"$session/display" >"$session/log" 2>&1 &
  screen=$!
  read -r DISPLAY <"$session/display" || { cat "$session/log" >&2 && die "Xvfb cannot start"; }
  export DISPLAY=:$DISPLAY
}

# Each run has a registry and a server of its own, so runs at one time neither share a display nor end each other.
run() {
  [[ -e $wine/ready ]] || die "Wine is not set up. Run: $0 set-up"
  [[ -n ${DISPLAY:-} ]] || start_screen
  mkdir -p "$session/prefix/dosdevices"
  cp "$wine"/prefix/{*.reg,.update-timestamp} "$session/prefix"
  ln -s "$wine/prefix/drive_c" "$session/prefix/drive_c"
  ln -s ../drive_c "$session/prefix/dosdevices/c:"
  ln -s / "$session/prefix/dosdevices/z:"
  use_prefix "$session/prefix"
  "$tools/wine64" "$(realpath "$1")" "${@:2}" <&0 & # in the background, so that a signal is acted on at once
  program=$!
  local status=0
  wait "$program" || status=$?
  program=''
  return "$status"
}

clean_up() {
  trap '' INT TERM HUP
  [[ -z $program ]] || { kill -KILL "$program" && wait "$program"; } 2>/dev/null || true
  [[ ${WINESERVER:-} != "$tools/wineserver64" ]] || stop_wine
  [[ -z $screen ]] || kill "$screen" 2>/dev/null || true
  wait 2>/dev/null
  rm -rf "$session"
}

case ${1:-} in
  set-up | run) ;;
  *) sed -n '4,5s/^# *//p' "$0" >&2 && exit 2 ;;
esac
session=$(mktemp -d)
trap clean_up EXIT
trap 'exit 130' INT
trap 'exit 143' TERM HUP
if [[ $1 == run ]]; then run "${@:2}"; else set_up; fi
