# A thin front for CMake. Each target first installs what it needs; see scripts/setup.sh.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
PREFIX ?= /usr/local
PYTHON := build/venv/bin/python
MAKEFLAGS += --no-print-directory

# $(call build,PRESET,ARGUMENTS). Configuring every time notices newly installed libraries. The
# build's chatter goes to standard error, so that `make run` prints only what the program does.
build = cmake --preset $(1) --log-level=NOTICE >/dev/null && \
	MAKEFLAGS=-s cmake --build --preset $(1) --parallel $(JOBS) $(2) >&2

.PHONY: all run setup web docs test check lint format demo bench fuzz coverage install deb clean help \
	windows wheel windows-wheel test-windows test-ports
.NOTPARALLEL:

all: ## build build/tileyard with every part
	@sh scripts/setup.sh --if-able play build web
	@$(call build,release)

run: ## build what playing needs, and play
	@sh scripts/setup.sh --if-able play
	@$(call build,release,--target tileyard)
	@build/tileyard $(ARGS)

setup: ## install everything, also for the tests
	@sh scripts/setup.sh play build web check test

web: ## build build/tileyard.html
	@sh scripts/setup.sh web
	@$(call build,release,--target web)

docs: ## build the manual as a searchable site in build/manual
	@sh scripts/setup.sh docs
	NO_MKDOCS_2_WARNING=1 $(PYTHON) -m mkdocs build --strict

test: setup docs ## run every linter and test
	@$(call build,release,--target all benchmarks)
	@$(call build,sanitize)
	@sh scripts/lint.sh $(JOBS)
	ctest --preset sanitize --parallel $(JOBS)
	$(PYTHON) -m pytest -q -n $(JOBS) tests/e2e
	bash scripts/test_python.sh $(PYTHON)

check: ## the quick part of `make test`: formatting, layers and the unit tests
	@sh scripts/setup.sh play build check
	@$(call build,sanitize)
	@sh scripts/lint.sh $(JOBS) quick
	ctest --preset sanitize --parallel $(JOBS)

lint: setup ## run the linters alone
	@$(call build,sanitize)
	@sh scripts/lint.sh $(JOBS)

format: ## format the C and Python code
	@sh scripts/setup.sh check
	@sh scripts/lint.sh $(JOBS) fix

demo: all ## rank a class of example bots, and mark an exercise
	@bash scripts/demo.sh

bench: all ## time the engine, and build the other benchmarks as build/bench_*
	@$(call build,release,--target benchmarks)
	@build/tileyard bench

fuzz: ## run every fuzz target for SECONDS each
	@bash scripts/fuzz.sh $(or $(SECONDS),60)

coverage: ## measure the branch coverage of the rules
	@sh scripts/setup.sh check coverage
	@sh scripts/coverage.sh $(JOBS)

install: all ## install under PREFIX
	cmake --install build --prefix "$(PREFIX)"

deb: all ## build a Debian package in build/
	@sh scripts/setup.sh package
	cd build && cpack -G DEB

windows: web ## build build/windows/tileyard.exe, which stands alone
	@sh scripts/setup.sh sources windows
	@JOBS=$(JOBS) sh scripts/standalone.sh windows

wheel: web ## build a manylinux wheel in build/wheels
	@sh scripts/setup.sh sources wheel
	@JOBS=$(JOBS) sh scripts/wheel.sh native

windows-wheel: windows ## build a wheel for Windows in build/wheels
	@sh scripts/setup.sh wheel windows-wheel
	@JOBS=$(JOBS) sh scripts/wheel.sh windows

test-windows: setup web ## run the C suites and the commands' tests under Wine
	@sh scripts/setup.sh sources windows wine
	@JOBS=$(JOBS) sh scripts/standalone.sh windows all
	@$(call build,sanitize,--target tileyard digest)
	@sh scripts/test_windows.sh $(JOBS)

test-ports: setup wheel windows-wheel ## try the wheels, Arm and macOS, as root
	@sh scripts/setup.sh wine ports
	@$(call build,sanitize,--target tileyard digest)
	@JOBS=$(JOBS) sh scripts/test_ports.sh

clean: ## remove everything that was built
	rm -rf build

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' Makefile | awk -F'|' '{printf "make %-14s %s\n", $$1, $$2}'
