# `make help` lists the targets. Everything that is built goes under $(BUILD).

BUILD ?= build
PREFIX ?= /usr/local
SQLITE ?= sqlite3
CFLAGS ?= -O2

VERSION := $(shell sed -n 's/.*MAX_PROFIT_VERSION "\(.*\)"/\1/p' ext/max_profit.h)
TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)

ifneq ($(findstring darwin,$(TARGET)),)
  SUFFIX := dylib
  SHARED := -dynamiclib
else ifneq ($(findstring mingw,$(TARGET))$(findstring windows,$(TARGET)),)
  SUFFIX := dll
  SHARED := -shared
else
  SUFFIX := so
  SHARED := -shared -fPIC
endif

WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
COMPILE = $(CC) -std=c11 $(WARNINGS) $(CPPFLAGS) $(CFLAGS)

SOURCES := $(sort $(wildcard ext/core/*.c ext/text/*.c ext/sqlite/*.c)) ext/max_profit.c
HEADERS := $(wildcard ext/*.h ext/*/*.h)
AMALGAMATION := $(BUILD)/max_profit.c
LIBRARY := $(BUILD)/max_profit.$(SUFFIX)
DIST := $(BUILD)/dist

# The first Python that can import $(1). A version manager's often lacks the system's packages.
python_with = $(or $(PYTHON),$(shell for python in python3 /usr/bin/python3; do \
  $$python -c 'import $(1)' 2>/dev/null && echo $$python && break; done),python3)

# These hold users' text. It reaches the demo through the environment, never a command line.
$(foreach name,CSV PRICE TIME_COLUMN DATE_ORDER DECIMAL_MARK, \
  $(eval override $(name) := $$(value $(name)))$(eval export $(name)))

.PHONY: all setup demo install uninstall dist wheel clean help
.DELETE_ON_ERROR:
ifneq ($(filter setup clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

all: $(LIBRARY) ## build the library

$(AMALGAMATION): $(SOURCES) $(HEADERS) ext/amalgamate.awk
	@mkdir -p $(@D)
	@awk -v lines=$(if $(filter -g,$(CFLAGS)),1,0) -f ext/amalgamate.awk $(SOURCES) > $@

$(LIBRARY): $(AMALGAMATION)
	$(COMPILE) $(SHARED) -Iext $< $(LDFLAGS) -o $@

setup: ## install what is missing for the build, the demo and the tests
	@CC='$(CC)' SQLITE='$(SQLITE)' .ci/setup

demo: $(LIBRARY) ## run the examples, or with CSV=file [PRICE=column], your own prices
	@SQLITE='$(SQLITE)' BUILD='$(BUILD)' sql/demo/run.sh

SHARE = $(DESTDIR)$(PREFIX)/share/max_profit

install: $(LIBRARY) ## install under PREFIX (and DESTDIR)
	install -d "$(DESTDIR)$(PREFIX)/lib" "$(SHARE)/sql/recipes"
	install -m 755 $(LIBRARY) "$(DESTDIR)$(PREFIX)/lib"
	install -m 644 sql/*.sql "$(SHARE)/sql"
	install -m 644 sql/recipes/*.sql "$(SHARE)/sql/recipes"

uninstall: ## remove what install put there
	rm -f "$(DESTDIR)$(PREFIX)/lib/$(notdir $(LIBRARY))"
	@for file in sql/*.sql sql/recipes/*.sql; do rm -f "$(SHARE)/$$file"; done
	@rmdir "$(SHARE)/sql/recipes" "$(SHARE)/sql" "$(SHARE)" 2>/dev/null || true

dist: $(LIBRARY) ## write the two-file source and an archive of the library to build/dist
	@mkdir -p $(DIST)
	cp $(AMALGAMATION) ext/max_profit.h $(DIST)
	tar -czf $(DIST)/max_profit-$(VERSION)-$(TARGET).tar.gz -C $(BUILD) $(notdir $(LIBRARY))

wheel: $(LIBRARY) ## write the Python package to build/dist
	MAX_PROFIT_BUILD='$(BUILD)' $(call python_with,pip; import wheel; import setuptools) -m pip wheel \
	  --quiet --no-build-isolation --no-deps --no-index --wheel-dir $(DIST) ./ext/python

include tests/tests.mk

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
