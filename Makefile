# make            build/chuhe, for any CPU of this architecture
# make test       the tests
# make windows    build/windows/chuhe.exe
# CC, CFLAGS, LDFLAGS and EXE may be set. A different BUILD keeps a variant apart.

BUILD ?= build
SUFFIX ?=
EXE ?= $(BUILD)/chuhe$(SUFFIX)
CFLAGS ?= -O3
WINDOWS_TOOLS ?= x86_64-w64-mingw32-

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla -Wformat=2 -Wundef -Wcast-qual -Wwrite-strings
LANGUAGE := -std=c11 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 -Iinclude
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -pthread -fno-math-errno -fno-trapping-math $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS) $^ -lm -o $@

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
TEST_SOURCES := $(sort $(wildcard tests/*.c))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
LIBRARY := $(BUILD)/libchuhe.a

.PHONY: all lab test windows check-types clean
.DELETE_ON_ERROR:

all: $(EXE)

lab: $(BUILD)/chuhe-lab$(SUFFIX)

$(BUILD)/chuhe-lab$(SUFFIX): $(BUILD)/src/lab/main.o $(LIBRARY)
	$(LINK)

$(EXE): $(BUILD)/src/cli/main.o $(LIBRARY)
	$(LINK)

$(BUILD)/chuhe-tests$(SUFFIX): $(call objects,$(TEST_SOURCES)) $(LIBRARY)
	$(LINK)

$(LIBRARY): $(call objects,$(filter-out %/main.c,$(SOURCES)))
	@rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/src/eval/net.o: src/eval/chuhe.net

$(BUILD)/src/book/store.o: book/openings.txt

test: $(EXE) $(BUILD)/chuhe-tests$(SUFFIX)
	@$(BUILD)/chuhe-tests$(SUFFIX) $(BUILD) $(ONLY)

windows:
	$(MAKE) BUILD=$(BUILD)/windows SUFFIX=.exe CC=$(WINDOWS_TOOLS)gcc AR=$(WINDOWS_TOOLS)ar \
	    LDFLAGS='-static -s'

check-types:
	$(COMPILE) -Werror -fsyntax-only $(SOURCES)

clean:
	rm -rf $(BUILD)

-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) $(TEST_SOURCES))
