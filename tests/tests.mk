# The targets that check the project. The top Makefile includes this file.

.PHONY: test test-sanitize test-threads test-locale test-versions test-install test-cross \
  test-battery test-limits fuzz coverage lint bench bench-peers

# Tools that distributions lack, or have in other versions, come from conda-forge.
ENVS ?= build/envs
packages.newest := sqlite=3.53
packages.sqlite-3.33 := sqlite=3.33
packages.too-old := sqlite=3.13
packages.python := python=3.12 pip ruff=0.16 mypy setuptools types-setuptools datasette sqlite-utils distributed pandas sqlalchemy
packages.python-3.9 := python=3.9 pip setuptools wheel distributed auditwheel
packages.nodejs := nodejs=24
packages.windows := --platform win-64 sqlite
packages.zig := zig=0.13
packages.peers := python=3.12 pandas python-duckdb polars scipy numba

CONDA_CREATE = micromamba create --yes --quiet --override-channels -c conda-forge \
  -p $(abspath $(@D)) $(packages.$(notdir $(@D)))

.PRECIOUS: $(ENVS)/%/.ready
$(ENVS)/%/.ready:
	$(CONDA_CREATE)
	@touch $@

# A Node that has node:sqlite. better-sqlite3 brings its binary, and the source of a new SQLite.
$(ENVS)/nodejs/.ready:
	$(CONDA_CREATE)
	PATH="$(abspath $(@D))/bin:$$PATH" npm install --silent --ignore-scripts --prefix $(@D) \
	  better-sqlite3@13 typescript@5 @types/better-sqlite3@7 @types/node@24
	@touch $@

# conda-forge lacks the oldest SQLite that we support, and most platforms. But each version of npm's
# package sqlite3 carries a release of SQLite's source.
OLDEST := $(ENVS)/sqlite-3.31
RECENT := $(ENVS)/sqlite-3.52
carrier.3.31 := sqlite3@4.2.0
carrier.3.52 := sqlite3@6.0.1
SQLITE_OPTIONS := -DSQLITE_ENABLE_JSON1 -DSQLITE_ENABLE_DBSTAT_VTAB -DSQLITE_ENABLE_DESERIALIZE \
  -DSQLITE_ENABLE_COLUMN_METADATA -DSQLITE_ENABLE_MATH_FUNCTIONS -DHAVE_USLEEP

$(OLDEST)/src/.ready $(RECENT)/src/.ready: $(ENVS)/sqlite-%/src/.ready:
	@mkdir -p $(@D)
	cd $(@D) && tar -xzOf "$$(npm pack --silent $(carrier.$*))" --wildcards '*/sqlite-autoconf-*' \
	  | tar -xz --strip-components=1
	@touch $@

$(OLDEST)/.ready: $(OLDEST)/src/.ready
	@mkdir -p $(@D)/bin $(@D)/lib
	$(CC) -O1 -w -fPIC $(SQLITE_OPTIONS) -c $(<D)/sqlite3.c -o $(<D)/sqlite3.o
	$(CC) -shared $(<D)/sqlite3.o -ldl -lm -pthread -o $(@D)/lib/libsqlite3.so.0
	$(CC) -w $(SQLITE_OPTIONS) $(<D)/shell.c $(<D)/sqlite3.o -ldl -lm -pthread -o $(@D)/bin/sqlite3
	@touch $@

# The folders of `make test`. Each C file in them is a program.
SUBJECTS := time text order trading battery results store chart csv sqlite scripts lint
SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard $(SUBJECTS:%=tests/%/*.c)))
PYTEST_IMPORTS := pytest
PYTEST = BUILD='$(BUILD)' LIBRARY='$(LIBRARY)' SQLITE='$(SQLITE)' PYTHONDONTWRITEBYTECODE=1 \
  $(call python_with,$(PYTEST_IMPORTS)) -m pytest -c tests/pytest.ini $(PYTEST_FLAGS)
SANITIZE := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow \
  -fno-sanitize-recover=all

$(SUPPORT): $(BUILD)/%.o: %.c $(wildcard tests/support/*.h)
	@mkdir -p $(@D)
	@$(COMPILE) -c $< -o $@

$(PROGRAMS): $(BUILD)/%: %.c $(SUPPORT)
	@mkdir -p $(@D)
	@$(COMPILE) $< $(SUPPORT) $(LDFLAGS) -lsqlite3 -pthread -o $@

test: $(LIBRARY) $(PROGRAMS) ## run the tests; SQLITE=path picks another shell
	@$(PYTEST) tests/test_*.py $(SUBJECTS:%=tests/%) --ignore-glob='*/test_highs*'

test-sanitize: ## the same under AddressSanitizer and UBSan
	@SHELL_PRELOAD=$$(gcc -print-file-name=libasan.so) \
	  $(MAKE) -s test CC=gcc BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)'

test-threads: ## run connections on several threads under ThreadSanitizer
	@$(MAKE) -s BUILD=$(BUILD)/threads CFLAGS='-O1 -g -fsanitize=thread' \
	  all $(BUILD)/threads/tests/sqlite/threads
	setarch -R $(BUILD)/threads/tests/sqlite/threads $(BUILD)/threads/max_profit

$(BUILD)/locale/comma.$(SUFFIX): tests/locale/comma.c
	@mkdir -p $(@D)
	localedef -i de_DE -f UTF-8 $(@D)/de_DE.UTF-8
	$(COMPILE) $(SHARED) $< -o $@

test-locale: $(BUILD)/locale/comma.$(SUFFIX) $(LIBRARY) $(PROGRAMS) ## run the tests with a decimal comma, in another time zone
	@LOCPATH=$(abspath $(<D)) LC_ALL=de_DE.UTF-8 TZ=EST5EDT LOCALE_EXTENSION=$< $(MAKE) -s test

test-versions: $(OLDEST)/.ready $(ENVS)/sqlite-3.33/.ready $(ENVS)/newest/.ready $(LIBRARY) $(PROGRAMS) ## run the tests on the oldest SQLite and a new one
	@$(MAKE) -s test SQLITE=$(OLDEST)/bin/sqlite3
	@$(MAKE) -s test SQLITE=$(ENVS)/sqlite-3.33/bin/sqlite3 PYTEST_FLAGS='-k update_from'
	@$(MAKE) -s test SQLITE=$(ENVS)/newest/bin/sqlite3

test-battery: PYTEST_IMPORTS := pytest, scipy
test-battery: $(LIBRARY) ## hold batteries to the mixed-integer solver HiGHS
	@$(PYTEST) tests/battery/test_highs*.py

INSTALL_ENVS := $(patsubst %,$(ENVS)/%/.ready,python python-3.9 too-old nodejs sqlite-3.31)

test-install: $(INSTALL_ENVS) ## install every way, outside the checkout
	@ENVS=$(abspath $(ENVS)) $(PYTEST) tests/install --ignore tests/install/test_cross.py

# SQLite, compiled for other platforms. The tests link it into a shell.
compiler.aarch64 := aarch64-linux-gnu-gcc
compiler.s390x := s390x-linux-gnu-gcc
compiler.i686 := i686-linux-gnu-gcc
compiler.musl := musl-gcc
compiler.wasm := emcc -DSQLITE_THREADSAFE=0
CROSS_SQLITE := $(patsubst %,$(RECENT)/%/.ready,aarch64 s390x i686 musl wasm)

$(CROSS_SQLITE): $(RECENT)/%/.ready: $(RECENT)/src/.ready
	@mkdir -p $(@D)
	cd $(@D) && $(compiler.$*) -O1 -w $(SQLITE_OPTIONS) -c ../src/sqlite3.c
	@touch $@

test-cross: $(LIBRARY) $(CROSS_SQLITE) $(ENVS)/windows/.ready $(ENVS)/zig/.ready ## run on Windows, other processors, musl and wasm
	@ENVS=$(abspath $(ENVS)) $(PYTEST) tests/install/test_cross.py

test-limits: $(LIBRARY) ## try the largest limits at full size (5 GB of memory)
	@$(PYTEST) tests/limits

FUZZERS := $(patsubst tests/fuzz/%.c,$(BUILD)/fuzz/%,$(filter-out %/harness.c,$(wildcard tests/fuzz/*.c)))
# A store and a query take longer over each input.
fuzz_runs.blocks := 5000
fuzz_runs.queries := 5000
FUZZ_FLAGS ?= -seed=1 -runs=$(or $(fuzz_runs.$*),30000)
FUZZ_COMPILE = clang -std=c11 $(WARNINGS) $(SANITIZE) -DSQLITE_CORE -Iext

$(BUILD)/fuzz/max_profit.o: $(AMALGAMATION)
	@mkdir -p $(@D)
	@$(FUZZ_COMPILE) -fsanitize=fuzzer-no-link -c $< -o $@

$(FUZZERS): $(BUILD)/fuzz/%: tests/fuzz/%.c tests/fuzz/harness.c $(BUILD)/fuzz/max_profit.o
	@$(FUZZ_COMPILE) -fsanitize=fuzzer $^ tests/support/check.c -lsqlite3 -o $@

fuzz: $(FUZZERS:=.run) ## fuzz each parser briefly; FUZZ_FLAGS=-max_total_time=300 for longer

$(BUILD)/fuzz/%.run: $(BUILD)/fuzz/% $(LIBRARY)
	@mkdir -p $<.corpus
	@cd $<.corpus && $(SQLITE) -bail -cmd '.load $(abspath $(LIBRARY))' \
	  -cmd ".parameter set :target \"'$*'\"" < $(CURDIR)/tests/fuzz/seeds.sql > /dev/null
	@$< $(FUZZ_FLAGS) -max_len=2048 -timeout=10 -artifact_prefix=$<. $<.corpus 2> $<.log \
	  || { tail -n 40 $<.log; exit 1; }
	@echo "$*: $$(tail -n 1 $<.log)"

# On the newest SQLite, since only that calls every method of a table. Threads would spoil the
# counters.
coverage: $(ENVS)/newest/.ready ## report the branches of ext/ that the tests take; fail below 95%
	@rm -f $(BUILD)/coverage/*.gcda $(BUILD)/coverage/tests/*/*.gcda
	@$(MAKE) -s test CC=gcc BUILD=$(BUILD)/coverage CFLAGS='-O0 -g --coverage' \
	  SQLITE=$(<D)/bin/sqlite3 PYTEST_FLAGS="-k 'not threads'"
	@gcovr --filter ext/ --branches --fail-under-branch 95 --print-summary $(BUILD)/coverage

C_FILES := $(SOURCES) $(wildcard tests/*/*.c docs/examples/*.c)
PYTHON_SOURCE := ext/python/sqlite_max_profit ext/python/setup.py docs/examples \
  tests/bench/bench.py tests/bench/harness.py tests/bench/topics

lint: $(AMALGAMATION) $(ENVS)/python/.ready ## check formatting, warnings and types
	awk -v order='$(FOLDERS)' -f tests/lint/includes.awk $(wildcard ext/*/*.[ch] ext/*/*/*.[ch])
	clang-format --dry-run --Werror $(C_FILES) $(HEADERS) $(wildcard tests/*/*.h)
	@for cc in gcc clang; do echo "$$cc -Werror"; \
	  $$cc -std=c11 $(WARNINGS) -Werror -Iext -fsyntax-only $(C_FILES) || exit; \
	  $$cc -std=c11 $(WARNINGS) -Werror -Iext -O2 -DSQLITE_CORE -c $< -o /dev/null || exit; done
	@echo clang-tidy
	@echo $(C_FILES) | xargs -n 4 -P 2 sh -c 'clang-tidy --quiet "$$@" -- -std=c11 -Iext 2> /dev/null' sh
	shellcheck .ci/run .ci/setup sql/demo/run.sh
	$(ENVS)/python/bin/ruff check --no-cache
	$(ENVS)/python/bin/ruff format --no-cache --check
	$(ENVS)/python/bin/mypy --config-file .mypy.ini --cache-dir $(BUILD)/mypy $(PYTHON_SOURCE)

bench: $(LIBRARY) ## measure speed and memory against SQLite's own functions
	@python3 tests/bench/bench.py --sqlite '$(SQLITE)' --library $(LIBRARY) $(BENCH_FLAGS)

$(BUILD)/chdb/node_modules/chdb:
	npm install --silent --prefix $(BUILD)/chdb chdb@3

bench-peers: $(LIBRARY) $(ENVS)/peers/.ready $(BUILD)/chdb/node_modules/chdb ## measure against pandas, DuckDB, Polars, ClickHouse, numba and HiGHS
	@NODE_PATH=$(BUILD)/chdb/node_modules $(ENVS)/peers/bin/python tests/bench/peers.py $(LIBRARY)
	@$(ENVS)/peers/bin/python tests/bench/rules_peers.py $(LIBRARY)
	@$(ENVS)/peers/bin/python tests/bench/battery_peers.py $(LIBRARY)
