# `make help` lists the targets. Everything that is built goes under $(BUILD).

BUILD ?= build
PREFIX ?= /usr/local
SQLITE ?= sqlite3
CFLAGS ?= -O2

VERSION := $(shell sed -n 's/.*MAX_PROFIT_VERSION "\(.*\)"/\1/p' ext/max_profit.h)
# Asked afresh each time, since setup may install the compiler.
TARGET = $(shell $(CC) -dumpmachine 2>/dev/null)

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

# A folder may include only those before it.
FOLDERS := base time series text trading battery results store chart csv \
  sqlite sqlite/order sqlite/aggregates sqlite/tables sqlite/store
SOURCES := $(foreach folder,$(FOLDERS),$(sort $(wildcard ext/$(folder)/*.c))) ext/max_profit.c
HEADERS := ext/max_profit.h $(wildcard $(FOLDERS:%=ext/%/*.h))
AMALGAMATION := $(BUILD)/max_profit.c
LIBRARY := $(BUILD)/max_profit.$(SUFFIX)
DIST := $(BUILD)/dist

# The first Python that can import $(1). A version manager's often lacks the system's packages.
python_with = $(or $(shell for python in $(or $(PYTHON),python3 /usr/bin/python3); do \
  $$python -c 'import $(1)' 2>/dev/null && echo $$python && break; done), \
  $(error Python cannot import $(1). Please run: make setup $@))
# pip comes last, since setuptools cannot be imported after it.
PACKAGING := setuptools, wheel, pip

# These hold users' text. It reaches the demo through the environment, never a command line.
$(foreach name,CSV PRICE TIME_COLUMN DATE_ORDER DECIMAL_MARK SYMBOL_COLUMN ASK_COLUMN TIME_ZONE, \
  $(eval override $(name) := $$(value $(name)))$(eval export $(name)))

.PHONY: all setup demo install uninstall dist wheel sdist npm clean help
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

setup: ## install what the targets after it need; alone, what the demo and the tests need
	@CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' SQLITE='$(SQLITE)' PYTHON='$(PYTHON)' \
	  .ci/setup $(filter-out setup,$(MAKECMDGOALS))

demo: $(LIBRARY) ## run the examples, or with CSV=file [PRICE=column] [TIME_ZONE=zone], your own prices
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
	MAX_PROFIT_BUILD='$(BUILD)' $(call python_with,$(PACKAGING)) -m pip wheel \
	  --quiet --no-build-isolation --no-deps --no-index --wheel-dir $(DIST) ./ext/python

sdist: ## write the Python source package to build/dist
	MAX_PROFIT_BUILD='$(BUILD)' $(call python_with,$(PACKAGING)) -W ignore -c \
	  'import os, setuptools.build_meta as b; os.chdir("ext/python"); b.build_sdist("$(abspath $(DIST))")' \
	  > /dev/null

npm: $(LIBRARY) ## write the npm package to build/dist
	@command -v npm > /dev/null || { echo 'npm is missing. Please run: make setup npm' >&2; exit 1; }
	@rm -rf $(BUILD)/npm && mkdir -p $(DIST) && cp -R ext/node $(BUILD)/npm
	@folder=$(BUILD)/npm/lib/$$(node -p 'require("./ext/node/platform.js")') && \
	  mkdir -p $$folder && cp $(LIBRARY) $$folder
	cd $(BUILD)/npm && npm pkg set version=$(VERSION) && \
	  npm pack --silent --pack-destination '$(abspath $(DIST))'

# The Python source package has no tests.
-include tests/tests.mk

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
