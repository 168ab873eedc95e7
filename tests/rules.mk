# Tests, lint, benchmarks and fuzzing. Included by the Makefile.

.PHONY: test check test-all test-builds test-programs lint lint-objects bench fuzz fuzz-programs format

# -g1 gives a report its lines. Full debug information makes a sanitized kernel four times as slow to compile.
SANITIZE := -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
TEST_SOURCES := $(wildcard tests/unit/*.c tests/reference/*.c)
TEST_SUPPORT := $(call objects,tests/unit/unit.c $(wildcard tests/reference/*.c))
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/test_*.c))
FUZZERS := $(patsubst tests/fuzz/%.c,$(BUILD)/tests/%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_SECONDS ?= 600

$(call objects,$(filter-out %/check_counts.c,$(TEST_SOURCES))): PACKAGES = cmocka jansson
$(call objects,$(wildcard tests/fuzz/*.c)): PACKAGES = jansson $(LUA_PACKAGE)

$(BUILD)/tests/test_%: $(BUILD)/objects/tests/unit/test_%.o $(TEST_SUPPORT) $(BUILD)/libstolb.a
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(call package_libraries,cmocka jansson) -lm

$(BUILD)/tests/check_counts: $(BUILD)/objects/tests/unit/check_counts.o $(BUILD)/libstolb.a
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ -lm

# Its Kremlin counter for AVX2 is really that for AVX-512, which many machines cannot run.
$(BUILD)/tests/check_emulated: $(BUILD)/objects/tests/unit/check_counts.o $(BUILD)/libstolb.a tests/unit/emulated_avx512.h
	@mkdir -p $(@D)
	@$(COMPILE) $(KERNEL_FLAGS_avx2) -w -Wno-psabi -DKERNEL=avx2 -include tests/unit/emulated_avx512.h \
	  -o $@ src/variants/kremlin/kernel/counter.c $(filter-out %.h,$^) -lm

$(BUILD)/tests/fuzz_%: $(BUILD)/objects/tests/fuzz/fuzz_%.o $(COMMANDS) $(BUILD)/libstolb.a
	@mkdir -p $(@D)
	@$(LINK) -fsanitize=fuzzer -o $@ $(filter %.o,$^) $(BUILD)/libstolb.a $(call package_libraries,jansson $(LUA_PACKAGE)) -lm

$(BUILD)/tests/fuzz_protocol: $(call objects,src/shell/serve.c src/shell/go.c)
$(BUILD)/tests/fuzz_lua_game: $(BINDING)

test-programs: all $(UNIT_TESTS)
fuzz-programs: $(FUZZERS)

# The test builds have their assertions.
TEST_MAKE = $(SUBMAKE) -s ASSERTIONS=

test check:
	@scripts/maintain/install-packages test
	+@$(TEST_MAKE) BUILD=$(BUILD)/test test-programs
	@tests/run $(BUILD)/test $(TESTS)

test-all:
	@BUILD=$(BUILD) scripts/maintain/install-packages test test-all
	+@$(TEST_MAKE) test-builds
	@tests/run --all $(BUILD)

# A make of its own, as KERNELS is known only once there is a compiler.
test-builds:
	+@$(TEST_MAKE) BUILD=$(BUILD)/test test-programs
	+@$(TEST_MAKE) BUILD=$(BUILD)/asan CFLAGS='$(SANITIZE)' LDFLAGS= test-programs
	+@$(TEST_MAKE) BUILD=$(BUILD)/tsan CFLAGS='-O1 -g1 -fsanitize=thread' LDFLAGS= $(BUILD)/tsan/tests/test_threads
ifneq ($(filter avx2,$(KERNELS)),)
	+@$(TEST_MAKE) BUILD=$(BUILD)/test $(BUILD)/test/tests/check_emulated
	+@$(TEST_MAKE) BUILD=$(BUILD)/arm CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar CFLAGS=-O2 LDFLAGS=-static $(BUILD)/arm/tests/check_counts
endif

C_FILES = $(shell find include src tests -name '*.[ch]')
SHELL_FILES = .ci/run $(wildcard scripts/maintain/*) scripts/stolb-parallel scripts/completion.bash tests/run tests/fuzz/run \
  tests/bench/run $(wildcard tests/*/*.sh)
TIDY_TARGETS = $(patsubst %,tidy/%,$(filter %.c,$(C_FILES)))

LINT_BUILD ?= $(BUILD)/lint-gcc

lint-objects: $(ENGINE) $(COMMANDS) $(BINDING) $(SHELL_ONLY) $(MODULE_ONLY) $(call objects,$(TEST_SOURCES) $(wildcard tests/fuzz/*.c))

tidy/%: FORCE
	@out=$$(clang-tidy --quiet $* -- $(LANGUAGE) -Wno-override-init -DKERNEL=portable $(call package_flags,$(LUA_PACKAGE) jansson cmocka) 2>&1) || \
	  { echo "$$out"; exit 1; }

# gcc sees the code with its assertions, and clang without. All of clang's warnings come from its parser.
lint:
	@scripts/maintain/install-packages lint
	@clang-format --dry-run --Werror $(C_FILES)
	luacheck --quiet --no-color scripts src tests
	shellcheck --external-sources $(SHELL_FILES)
	pyflakes3 tests
	tsc --allowJs --checkJs --strict --noUnusedLocals --noEmit --target es2020 src/output/page/*.js
	scripts/maintain/update-messages --check
	mandoc -Tlint -Wwarning man/*.[1-8]
	+@$(TEST_MAKE) BUILD=$(LINT_BUILD) CC=gcc CFLAGS='-O2 -Werror' lint-objects >/dev/null
	@scripts/maintain/check-layers $(LINT_BUILD)
	+@$(SUBMAKE) -s BUILD=$(BUILD)/lint-clang CC=clang CFLAGS='-fsyntax-only -Werror' lint-objects >/dev/null
	+@$(SUBMAKE) -k $(TIDY_TARGETS)

format:
	@clang-format -i $(C_FILES)

bench:
	@scripts/maintain/install-packages bench
	+@$(SUBMAKE) -s all
	@tests/bench/run $(BUILD) $(PARTS)

fuzz:
	@scripts/maintain/install-packages fuzz
	+@$(TEST_MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' LDFLAGS= fuzz-programs
	@tests/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS) $(TARGETS)
