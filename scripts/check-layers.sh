#!/usr/bin/env bash
# Fails if a part includes one that comes after it in CMakeLists.txt, or if an operating system's
# header is included outside the platform files.
set -euo pipefail
cd "$(dirname "$0")/.."

read -ra parts <<< "$(tr '\n' ' ' < CMakeLists.txt | sed -E 's/.*set\(WEIR_PARTS ([^)]*)\).*/\1/')"
status=0
for ((i = 0; i + 1 < ${#parts[@]}; i++)); do
  later=$(IFS='|' && echo "${parts[*]:i+1}")
  if grep -rnE "#include \"weir/($later)/" "src/weir/${parts[i]}"; then
    echo "${parts[i]} may depend only on the parts before it" >&2
    status=1
  fi
done
system='(arpa|linux|net|netinet|sys)/|boost/asio/(local|posix)/|(dirent|dlfcn|fcntl|netdb|poll|pthread|pwd|signal|spawn|termios|unistd)\.h'
if grep -rnE --exclude='*_posix.cpp' "#include <($system)" src; then
  echo "system calls belong in files named *_posix.cpp" >&2
  status=1
fi
exit "$status"
