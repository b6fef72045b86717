# Each target installs what it needs. With the dependencies in place, `cmake --preset release` is enough.
export PATH := $(CURDIR)/build/node/node_modules/.bin:$(PATH):/usr/sbin
export CCACHE_BASEDIR := $(CURDIR)
export CCACHE_NOHASHDIR := 1

JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
NODE_TEST = node --test --test-reporter=spec --test-concurrency=$(JOBS) --test-timeout=600000

.PHONY: build install package installed demo test lint format sanitize threads fuzz configure test-tools

build: configure
	cmake --build build -j $(JOBS) --target weir

install: installed
	cmake --install build --strip --prefix $(PREFIX)

package: installed
	cpack --config build/CPackConfig.cmake

installed: configure
	cmake --build build -j $(JOBS) --target installed

demo: build node_modules
	@node scripts/demo.mjs

test: configure test-tools
	cmake --build build -j $(JOBS)
	ctest --test-dir build -j $(JOBS) --output-on-failure
	$(NODE_TEST) tests/e2e/*.test.mjs tests/conformance/*.test.mjs tests/package/*.test.mjs

lint: configure node_modules
	@scripts/install-dependencies.sh lint
	cmake --build build -j $(JOBS)
	git ls-files '*.cpp' '*.hpp' | xargs clang-format-19 --dry-run --Werror
	scripts/check-layers.sh
	git ls-files '*.sh' .ci/run | xargs shellcheck
	git ls-files '*.py' | xargs flake8 --max-line-length 110
	git ls-files '*.py' | xargs mypy --strict --ignore-missing-imports --cache-dir build/mypy
	npx biome ci --error-on-warnings
	npx tsc
	scripts/tidy.sh

format: node_modules
	git ls-files '*.cpp' '*.hpp' | xargs clang-format-19 -i
	npx biome check --write

# The unit and end-to-end tests under AddressSanitizer and UBSan, and under ThreadSanitizer.
sanitize: PRESET = asan
threads: PRESET = tsan
sanitize threads: test-tools
	@scripts/install-dependencies.sh lint
	cmake --preset $(PRESET) --log-level=WARNING
	cmake --build build-$(PRESET) -j $(JOBS)
	ctest --test-dir build-$(PRESET) -j $(JOBS) --output-on-failure
	WEIR=build-$(PRESET)/weir $(NODE_TEST) tests/e2e/*.test.mjs

# Each fuzzer for SECONDS. What it has found out is kept for the next run.
SECONDS ?= 600
FUZZERS ?= $(basename $(notdir $(wildcard tests/fuzz/*_fuzz.cpp)))
fuzz:
	@scripts/install-dependencies.sh lint
	cmake --preset asan --log-level=WARNING
	cmake --build build-asan -j $(JOBS) --target $(FUZZERS)
	mkdir -p $(addprefix build-asan/corpus/,$(FUZZERS))
	printf '%s\n' $(FUZZERS) | xargs -P $(JOBS) -I % env build-asan/tests/fuzz/% build-asan/corpus/% \
	  -dict=tests/fuzz/words.dict -max_total_time=$(SECONDS) -timeout=10 -artifact_prefix=build-asan/%-

configure:
	@scripts/install-dependencies.sh build
	@cmake --preset release --log-level=WARNING

test-tools: node_modules
	@scripts/install-dependencies.sh test

node_modules: package-lock.json
	@scripts/install-dependencies.sh build
	npm ci --no-audit --no-fund
	@touch $@
