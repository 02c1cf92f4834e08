# make            build/chuhe, for any CPU of this architecture
# make test       the tests; ONLY=word runs those whose names hold the word
# make check-page lints the review page, checks its types and drives it; needs Node.js and Chromium
# make pgo        build/chuhe again, guided by a profile (gcc)
# make windows    build/windows/chuhe.exe; make windows-pgo guides it by a profile, under Wine
# make lab        build/chuhe-lab, which trains nets
# make tuning     both programs in build/tuning, with the search's parameters as options
# make format     formats the C files; make lint checks their format, types and clang-tidy
# make install, make uninstall, make dist, make fuzz, make soak, make clean
#
# CC, CFLAGS, LDFLAGS, EXE, EVALFILE, PREFIX and DESTDIR may be set. Another BUILD keeps a variant apart.

BUILD ?= build
EXE ?= $(BUILD)/chuhe$(SUFFIX)
EVALFILE ?= src/eval/chuhe.net
PREFIX ?= /usr/local
WINDOWS_TOOLS ?= x86_64-w64-mingw32-
FUZZ_SECONDS ?= 10
SOAK_SECONDS ?= 60

VERSION := $(shell sed -n 's/.*CHUHE_VERSION "\(.*\)"/\1/p' include/base/version.h)
MACHINE := $(shell $(CC) -dumpmachine)
IS_CLANG := $(findstring clang,$(shell $(CC) --version))

# Linking with gcc's optimiser needs no more than gcc itself; clang's needs a plugin.
CFLAGS ?= -O3 $(if $(IS_CLANG),,-flto=auto -ffat-lto-objects)
LIBRARIES := -lm $(if $(findstring darwin,$(MACHINE)),-liconv)
ifneq ($(findstring mingw,$(MACHINE)),)
SUFFIX := .exe
LIBRARIES += -static
# On Windows gcc spills wide vectors to a stack that it has not aligned for them.
PLATFORM := $(if $(IS_CLANG),,-Xassembler -muse-unaligned-vector-move)
endif

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla -Wformat=2 -Wundef -Wcast-qual -Wwrite-strings
LANGUAGE := -std=c11 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 -Iinclude
# Nothing reads errno or traps after arithmetic, and saying so lets the trainer's loops vectorise.
OPTIONS = -pthread -fno-math-errno -fno-trapping-math $(PLATFORM) $(CFLAGS)
# Assertions are checked in the sanitizer builds, and in any other with ASSERTIONS=1.
ASSERTIONS ?= $(findstring -fsanitize,$(CFLAGS))
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(if $(ASSERTIONS),,-DNDEBUG) $(CPPFLAGS) $(OPTIONS)
LINK = $(CC) $(OPTIONS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
TEST_SOURCES := $(sort $(wildcard tests/*.c))
C_FILES ?= $(SOURCES) $(TEST_SOURCES) $(wildcard tests/*/*.c tests/*.h include/*/*.h include/*/*/*.h)
FUZZ_SOURCES := $(sort $(wildcard tests/fuzz/*.c))
FUZZ_TARGETS := session fen notation pgn xqf ubb cbr cbl cbf wxf list epd \
                book net table experience games settings
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
LIBRARY := $(BUILD)/libchuhe.a
LAB := $(BUILD)/chuhe-lab$(SUFFIX)
TESTS := $(BUILD)/chuhe-tests$(SUFFIX)

.PHONY: all lab tuning test soak fuzz pgo windows windows-pgo install uninstall dist format lint check-types check-page clean FORCE
.DELETE_ON_ERROR:

all: $(EXE)
lab: $(LAB)

$(EXE): $(BUILD)/src/cli/main.o $(LIBRARY)
	$(LINK)

$(LAB): $(BUILD)/src/lab/main.o $(LIBRARY)
	$(LINK)

$(TESTS): $(call objects,$(TEST_SOURCES)) $(LIBRARY)
	$(LINK)

$(LIBRARY): $(call objects,$(filter-out %/main.c,$(SOURCES)))
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

# Changes when the compiler, its flags or the choice of net do, so that all is built again.
$(BUILD)/settings: FORCE
	@mkdir -p $(@D)
	@echo '$(COMPILE) $(EVALFILE)' | cmp -s - $@ || echo '$(COMPILE) $(EVALFILE)' > $@

$(BUILD)/src/eval/built_in.o: src/eval/built_in.c $(EVALFILE) $(BUILD)/settings
	@mkdir -p $(@D)
	$(COMPILE) -fno-lto -DEVALFILE='"$(EVALFILE)"' -MMD -MP -c $< -o $@

$(BUILD)/src/book/built_in.o: book/openings.txt
$(BUILD)/src/record/built_in.o: src/record/board.svg
$(BUILD)/src/analysis/built_in.o: $(wildcard src/analysis/page/*)
$(patsubst %,$(BUILD)/src/%/built_in.o,book record analysis): $(BUILD)/%.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(COMPILE) -fno-lto -MMD -MP -c $< -o $@

test: $(EXE) $(LAB) $(TESTS)
	@$(TESTS) $(BUILD) $(ONLY)

PAGE_TOOLS := $(BUILD)/page/node_modules
$(PAGE_TOOLS): tests/page/package.json tests/page/package-lock.json
	@mkdir -p $(@D)
	cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund

check-page: export NODE_PATH := $(abspath $(PAGE_TOOLS))
check-page: $(EXE) $(PAGE_TOOLS)
	$(PAGE_TOOLS)/.bin/eslint -c tests/page/eslint.config.js src/analysis/page tests/page
	$(PAGE_TOOLS)/.bin/tsc -p tests/page
	CHUHE=$(EXE) node --test tests/page/browser.js

soak: $(TESTS)
	SOAK_SECONDS=$(SOAK_SECONDS) $(TESTS) $(BUILD) soak

tuning:
	$(MAKE) all lab BUILD=$(BUILD)/tuning CPPFLAGS=-DCHUHE_TUNING

pgo:
	rm -rf $(BUILD)/pgo
	$(MAKE) BUILD=$(BUILD)/pgo EXE=$(BUILD)/pgo/chuhe$(SUFFIX) CFLAGS='$(CFLAGS) -fprofile-generate'
	$(RUN) $(BUILD)/pgo/chuhe$(SUFFIX) bench
	$(RUN) $(BUILD)/pgo/chuhe$(SUFFIX) perft 4 > /dev/null
	$(MAKE) all lab BUILD=$(BUILD)/pgo EXE=$(BUILD)/pgo/chuhe$(SUFFIX) \
	    CFLAGS='$(CFLAGS) -fprofile-use -fprofile-partial-training -Wno-missing-profile'
	cp $(BUILD)/pgo/chuhe$(SUFFIX) $(EXE)

FOR_WINDOWS = BUILD=$(BUILD)/windows CC=$(WINDOWS_TOOLS)gcc AR=$(WINDOWS_TOOLS)ar LDFLAGS=-s
windows:
	$(MAKE) $(FOR_WINDOWS)

windows-pgo:
	$(MAKE) pgo $(FOR_WINDOWS) RUN=wine

$(BUILD)/fuzzer: $(call objects,$(FUZZ_SOURCES)) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer

fuzz:
	$(MAKE) $(BUILD)/fuzz/fuzzer BUILD=$(BUILD)/fuzz CC=clang \
	    CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	$(MAKE) $(addprefix fuzz-,$(FUZZ_TARGETS))

fuzz-%:
	@mkdir -p $(BUILD)/fuzz/corpus/$*
	FUZZ_TARGET=$* $(BUILD)/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
	    -verbosity=0 -print_funcs=0 -print_final_stats=1 \
	    -artifact_prefix=$(BUILD)/fuzz/$*- $(BUILD)/fuzz/corpus/$* tests/fixtures

install: $(EXE)
	install -d '$(DESTDIR)$(PREFIX)/bin' '$(DESTDIR)$(PREFIX)/share/man/man6'
	install -m 755 $(EXE) '$(DESTDIR)$(PREFIX)/bin/chuhe$(SUFFIX)'
	sed 's/@VERSION@/$(VERSION)/' docs/chuhe.6 > '$(DESTDIR)$(PREFIX)/share/man/man6/chuhe.6'

uninstall:
	rm -f '$(DESTDIR)$(PREFIX)/bin/chuhe$(SUFFIX)' '$(DESTDIR)$(PREFIX)/share/man/man6/chuhe.6'

dist: NAME := chuhe-$(VERSION)
dist: windows$(if $(PGO),-pgo)
	rm -rf $(BUILD)/dist
	mkdir -p $(BUILD)/dist/$(NAME) $(BUILD)/dist/$(NAME)-windows/book
	cp -R Makefile README.md .clang-format .clang-tidy book docs include src tests $(BUILD)/dist/$(NAME)
	cp -R README.md docs $(BUILD)/windows/chuhe.exe $(BUILD)/dist/$(NAME)-windows
	cp book/README.md $(BUILD)/dist/$(NAME)-windows/book
	cd $(BUILD)/dist && tar czf $(NAME).tar.gz $(NAME) && zip -qr $(NAME)-windows.zip $(NAME)-windows
	rm -r $(BUILD)/dist/$(NAME) $(BUILD)/dist/$(NAME)-windows

format:
	clang-format -i $(C_FILES)

lint: check-types $(addprefix tidy/,$(filter %.c,$(C_FILES)))
	clang-format --dry-run --Werror $(C_FILES)
	$(MAKE) check-types CC=clang CPPFLAGS=-DCHUHE_TUNING ASSERTIONS=1
	$(MAKE) check-types CC=$(WINDOWS_TOOLS)gcc

# Without carets, clang-tidy does not print a count of the warnings hidden in system headers.
tidy/%: FORCE
	clang-tidy --quiet $* -- $(LANGUAGE) -fno-caret-diagnostics

check-types:
	$(COMPILE) -Werror -fsyntax-only $(SOURCES)

clean:
	rm -rf $(BUILD)

-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) $(TEST_SOURCES) $(FUZZ_SOURCES))
