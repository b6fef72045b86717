#!/usr/bin/env bash
# Fails if a part includes one that comes after it in CMakeLists.txt.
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
exit "$status"
