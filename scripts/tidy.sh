#!/usr/bin/env bash
# Runs clang-tidy on the given C++ sources, or on all of them. A source that passed is not checked again
# until it, a header that it includes, the checks or the tool change.
# Version 22 skips system headers, which makes it three times as fast as the compiler's own version.
set -euo pipefail
cd "$(dirname "$0")/.."

passed="${XDG_CACHE_HOME:-$HOME/.cache}/weir-tidy"
mkdir -p "$passed"

check() {
  local headers digest
  headers=$(clang++-19 -std=c++20 -MM -MG -Isrc -Itests -Ibench "$1" | grep -oE '(src|tests|bench)/[^ ]+\.hpp' || true)
  # shellcheck disable=SC2086 # The paths hold no spaces.
  digest=$({ clang-tidy-22 --version && cat .clang-tidy "$1" $headers; } | sha256sum | cut -c1-40)
  [[ -e "$passed/$digest" ]] && return
  # Google Benchmark's macros use __COUNTER__.
  clang-tidy-22 --quiet -p build --extra-arg=-Wno-c2y-extensions "$1" 2> >(grep -v 'warnings\? generated' >&2) && touch "$passed/$digest"
}
export -f check
export passed

if (($# == 0)); then
  mapfile -t sources < <(git ls-files '*.cpp')
  set -- "${sources[@]}"
fi
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "$@" | xargs -P "${JOBS:-$(nproc)}" -n 1 bash -c 'check "$1"' bash
