# The targets that check the project. The top Makefile includes this file.

.PHONY: bench

bench: $(LIBRARY) ## measure speed and memory against SQLite's own functions
	@python3 tests/bench/bench.py --sqlite '$(SQLITE)' --library $(LIBRARY)
