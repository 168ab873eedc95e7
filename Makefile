VERSION := 3.0.0

BUILD ?= build
prefix ?= /usr/local
PREFIX ?= $(prefix)
CFLAGS ?= -O2 -g
# The test builds clear this, and so have their assertions.
ASSERTIONS ?= -DNDEBUG
PKG_CONFIG ?= pkg-config
JOBS = $(if $(filter -j% --jobserver%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
SUBMAKE = $(MAKE) --no-print-directory $(JOBS)
say = $(if $(findstring s,$(firstword -$(MAKEFLAGS))),:,echo $(1))

# Looked up only when a recipe needs them, since `make run` installs the packages first.
LUA_PACKAGE = $(firstword $(foreach name,lua5.4 lua-5.4 lua54,$(shell $(PKG_CONFIG) --exists $(name) && echo $(name))) lua)
package_flags = $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(PKG_CONFIG) --cflags $(1))))
package_libraries = $(shell $(PKG_CONFIG) --libs $(1))

WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes -Wmissing-prototypes \
  -Wformat=2 -Wno-format-nonliteral -Wundef -Wvla -Wno-missing-field-initializers -Wno-override-init
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -DSTOLB_VERSION='"$(VERSION)"' -Iinclude -Isrc
# No fused multiply-add, so that a seed gives the same games on every CPU.
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -pthread -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno -fno-trapping-math -MMD -MP $(ASSERTIONS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)

# What is in a kernel/ or a net/ folder is compiled once for each instruction set, and chosen at run time.
KERNELS := portable $(if $(filter x86_64%,$(shell $(CC) -dumpmachine 2>/dev/null)),avx2 avx512)
KERNEL_FLAGS_portable := $(if $(filter avx2,$(KERNELS)),-mno-avx2)
KERNEL_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt -mno-avx512f
KERNEL_FLAGS_avx512 := -mavx2 -mbmi -mbmi2 -mpopcnt -mavx512f -mavx512dq -mavx512bw

objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(sort $(1)))
sources = $(shell find $(addprefix src/,$(1)) -name '*.c')
KERNEL_SOURCES := $(wildcard src/variants/*/kernel/*.c src/variants/*/net/*.c src/search/kernel/*.c)
KERNEL_OBJECTS := $(foreach kernel,$(KERNELS),$(KERNEL_SOURCES:%.c=$(BUILD)/objects/%-$(kernel).o))
ENGINE := $(call objects,$(filter-out $(KERNEL_SOURCES),$(call sources,base variants record count search io play verify))) $(KERNEL_OBJECTS)
COMMANDS := $(call objects,$(call sources,output session commands))
BINDING := $(call objects,$(filter-out %/module.c %/interpreter.c,$(call sources,lua)))
SHELL_ONLY := $(call objects,src/lua/interpreter.c $(wildcard src/shell/*.c))
MODULE_ONLY := $(call objects,src/lua/module.c)

# The catalogue, and a locale for gettext to find it by, which the system may not have.
MESSAGE_FILES := locale/ru/LC_MESSAGES/stolb.mo locale/ru/LC_MESSAGES/SYS_LC_MESSAGES
MESSAGES := $(addprefix $(BUILD)/,$(MESSAGE_FILES))

.PHONY: all run nets sprt po clean distclean install uninstall dist FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/stolb $(BUILD)/stolb.so

run:
	@scripts/maintain/install-packages build
	+@$(SUBMAKE) all
	@$(BUILD)/stolb --version
	@if [ -t 0 ] && [ -t 1 ]; then set -- -i; fi; \
	  exec $(BUILD)/stolb -c show -e 'io.write("perft 4: ")' -c 'perft 4' "$$@"

$(BUILD)/libstolb.a: $(ENGINE)
	@rm -f $@
	@$(call say,AR $@)
	@$(AR) rcs $@ $^

$(BUILD)/stolb: $(SHELL_ONLY) $(BINDING) $(COMMANDS) $(BUILD)/libstolb.a | $(BUILD)/scripts $(MESSAGES)
	@$(call say,LINK $@)
	@$(LINK) -o $@ $^ $(call package_libraries,$(LUA_PACKAGE) readline jansson) -lm $(LDLIBS)

# The interpreter that loads the module brings Lua with it. The module is never unloaded, as it may
# have set a signal handler.
$(BUILD)/stolb.so: $(MODULE_ONLY) $(BINDING) $(COMMANDS) $(BUILD)/libstolb.a
	@$(call say,LINK $@)
	@$(LINK) -shared -Wl,-z,nodelete -o $@ $^ $(call package_libraries,jansson) -lm $(LDLIBS)

# Where a program that is not installed finds the scripts.
$(BUILD)/scripts:
	@mkdir -p $(@D)
	@ln -sfnr scripts $@

$(BUILD)/locale/%/LC_MESSAGES/stolb.mo: src/po/%.po
	@mkdir -p $(@D)
	@$(call say,MSGFMT $<)
	@msgfmt --check-format -o $@ $<

$(BUILD)/locale/%/SYS_LC_MESSAGES:
	@install -D -m 644 $(firstword $(wildcard /usr/lib/locale/C.*/LC_MESSAGES/$(@F)) /usr/lib/locale/C.utf8/LC_MESSAGES/$(@F)) $@

$(call objects,src/search/built_in_nets.c): $(wildcard src/search/nets/*.net)
$(call objects,src/lua/variant/referee.c): $(wildcard src/lua/variant/*.lua)
$(call objects,src/output/page/page.c src/output/page/sheet.c): $(wildcard $(addprefix src/output/page/*.,html css js))

$(COMMANDS): PACKAGES = jansson
$(BINDING) $(MODULE_ONLY): PACKAGES = jansson $(LUA_PACKAGE)
$(SHELL_ONLY): PACKAGES = jansson $(LUA_PACKAGE) readline

$(BUILD)/objects/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@$(call say,CC $<)
	@$(COMPILE) $(if $(PACKAGES),$(call package_flags,$(PACKAGES))) -c -o $@ $<

define kernel_rule
$$(BUILD)/objects/%-$(1).o: %.c $$(BUILD)/flags
	@mkdir -p $$(@D)
	@$$(call say,CC $$< for $(1))
	@$$(COMPILE) $$(KERNEL_FLAGS_$(1)) -DKERNEL=$(1) -c -o $$@ $$<
endef
$(foreach kernel,$(KERNELS),$(eval $(call kernel_rule,$(kernel))))

# Rewritten only when the compiler or a flag changes, which then rebuilds everything.
$(BUILD)/flags: export FLAGS = $(COMPILE) $(LDFLAGS) $(LDLIBS)
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@printf '%s\n' "$$FLAGS" | cmp -s - $@ || printf '%s\n' "$$FLAGS" >$@

nets: $(BUILD)/stolb
	scripts/maintain/train-nets $< $(NETS)

sprt: $(BUILD)/stolb
	scripts/maintain/sprt $< '$(or $(BASE),HEAD)' '$(or $(RULES),tavreli)' '$(or $(BUDGET),time=0.01)' '$(or $(ELO),0:10)'

po:
	@scripts/maintain/update-messages

clean distclean:
	rm -rf $(BUILD)

SCRIPTS := $(notdir $(wildcard scripts/*.lua))
PAGES := $(notdir $(wildcard man/*.[1-8]))
# Each installed file, as SOURCE:PLACE.
PROGRAMS := $(BUILD)/stolb:bin/stolb scripts/stolb-parallel:bin/stolb-parallel $(BUILD)/stolb.so:lib/lua/5.4/stolb.so
DATA := $(foreach name,$(SCRIPTS),scripts/$(name):share/stolb/scripts/$(name)) \
  $(foreach page,$(PAGES),man/$(page):share/man/man$(subst .,,$(suffix $(page)))/$(page)) \
  $(foreach file,$(MESSAGE_FILES),$(BUILD)/$(file):share/stolb/$(file)) \
  scripts/types/stolb.lua:share/stolb/types/stolb.lua scripts/completion.bash:share/bash-completion/completions/stolb

install: all
	@set -e; for file in $(PROGRAMS); do install -vD -m 755 "$${file%:*}" "$(DESTDIR)$(PREFIX)/$${file#*:}"; done
	@set -e; for file in $(DATA); do install -vD -m 644 "$${file%:*}" "$(DESTDIR)$(PREFIX)/$${file#*:}"; done

uninstall:
	@set -e; for file in $(PROGRAMS) $(DATA); do rm -vf "$(DESTDIR)$(PREFIX)/$${file#*:}"; done
	@for folder in stolb/scripts stolb/types stolb/locale/ru/LC_MESSAGES stolb/locale/ru stolb/locale stolb; do \
	  rmdir "$(DESTDIR)$(PREFIX)/share/$$folder" 2>/dev/null || true; done

DISTRIBUTED := Makefile README.md include man scripts src tests .ci .clang-format .clang-tidy .gitattributes .gitignore .luacheckrc

dist:
	@mkdir -p $(BUILD)
	tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner --transform 's,^,stolb-$(VERSION)/,' \
	  --file $(BUILD)/stolb-$(VERSION).tar.gz $(DISTRIBUTED)

include tests/rules.mk
-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
