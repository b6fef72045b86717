#!/usr/bin/env bash
# Installs what is missing for one job, on Debian 12: build, test or lint. Each job includes those before it.
set -euo pipefail
cd "$(dirname "$0")/.."

job=${1:?usage: install-dependencies.sh build|test|lint}
packages=(
  ca-certificates ccache clang-19 cmake dpkg-dev file lld-19 make ninja-build pkg-config
  libbenchmark-dev libboost-url1.81-dev libboost1.81-dev libcli11-dev libcsv-dev libcurl4-openssl-dev
  libexpected-dev libfmt-dev libfyaml-dev libgmock-dev libgtest-dev libhiredis-dev libre2-dev
  libsimdjson-dev libsqlite3-dev libssl-dev libstemmer-dev libtomlplusplus-dev libutf8proc-dev libzstd-dev
  prometheus-cpp-dev
)
if ! command -v npm > /dev/null; then
  packages+=(npm)
fi
if [[ $job != build ]]; then
  packages+=(fish g++ mandoc nginx-light openssl redis-server zsh)
fi
if [[ $job == lint ]]; then
  packages+=(clang-format-19 clang-tidy-22 flake8 git libclang-rt-19-dev mypy shellcheck)
fi

missing=()
for package in "${packages[@]}"; do
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null) == installed ]] || missing+=("$package")
done
if ((${#missing[@]} > 0)); then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

# Debian 12 has Node 18, and the MCP SDK needs 20. The Makefile puts this one first on PATH.
if (($(node -p 'parseInt(process.versions.node)') < 20)); then
  npm install --prefix build/node --no-audit --no-fund node@22
fi
