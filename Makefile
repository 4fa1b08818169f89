PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo install test test-install test-lowest test-metrics test-mysql test-trino lint soak bench lock

demo: $(INSTALLED)
	@PATH="$(CURDIR)/$(BIN):$$PATH" starloom demo
	@echo "First put the commands on your PATH:  . $(BIN)/activate"

install: $(INSTALLED)

# The tests' files go into memory where 4 GB is free there, which spares them every wait for the disk.
IN_MEMORY = $(shell df -Pk /dev/shm 2>/dev/null | awk 'NR == 2 && $$4 > 4000000 {print "PYTEST_DEBUG_TEMPROOT=/dev/shm"}')
test: $(INSTALLED)
	@scripts/need mariadbd mariadb-server || echo "The tests that need MariaDB will be skipped."
	@scripts/need initdb postgresql || echo "The tests that need PostgreSQL will be skipped."
	@scripts/need chromium chromium || echo "The tests that need Chromium will be skipped."
	$(IN_MEMORY) $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

# Apart from `make test`, since pip downloads every dependency.
test-install: $(INSTALLED)
	$(BIN)/pytest tests/install

# Tests the lower bounds of pyproject.toml, in an environment that has each dependency at its lowest version. Needs uv.
LOWEST ?= .venv/lowest
test-lowest:
	uv venv --quiet --clear --python 3.11 $(LOWEST)
	uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --all-extras --requirements pyproject.toml
	uv pip install --quiet --python $(LOWEST) dbt-mysql==1.7.0 hatchling odfpy playwright pytest xlwt
	uv pip install --quiet --python $(LOWEST) --no-deps --editable .
	$(LOWEST)/bin/pytest tests/unit tests/e2e/sync tests/e2e/serve/test_http.py tests/e2e/test_outputs.py \
		tests/e2e/test_rates.py tests/e2e/test_add.py tests/e2e/test_mysql_target.py::test_the_other_commands

# Real MySQL, for which MariaDB stands in elsewhere. Needs micromamba. Every test in tests/mysql runs on each version.
MYSQL_VERSIONS ?= 8.4 9.6
test-mysql: $(INSTALLED)
	@for version in $(MYSQL_VERSIONS); do scripts/install-mysql $$version || exit; done
	MYSQL_VERSIONS="$(MYSQL_VERSIONS)" $(BIN)/pytest tests/mysql

# MetricFlow has an environment of its own, since Starloom does not depend on it.
test-metrics: $(INSTALLED) .venv/metricflow/installed
	$(BIN)/pytest tests/metrics

.venv/metricflow/installed: tests/metrics/requirements.txt requirements.lock
	$(PYTHON) -m venv .venv/metricflow
	.venv/metricflow/bin/pip install --quiet --disable-pip-version-check -r $< $$(grep -E '^(dbt-core|dbt-duckdb|duckdb)==' requirements.lock)
	@touch $@

test-trino: $(INSTALLED)
	@scripts/install-trino
	@scripts/need mariadbd mariadb-server
	$(BIN)/pytest -s tests/trino

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint models tests/dbt

# The seeded proofs of docs/reliability.md, at length. TARGET is duckdb, mysql or trino.
TARGET ?= duckdb
ROUNDS ?= 500
KILLS ?= 100
soak: $(INSTALLED)
	@$(if $(filter trino,$(TARGET)),scripts/install-trino)
	STARLOOM_ROUNDS=$(ROUNDS) STARLOOM_KILLS=$(KILLS) STARLOOM_TARGET=$(TARGET) \
		$(BIN)/pytest -n $(if $(filter trino,$(TARGET)),0,2) --dist worksteal tests/e2e/proofs

# BENCH picks from those that benchmarks/__main__.py lists.
BENCH ?= small large run shops load dlt backup files export report
bench: $(INSTALLED) .bench/dlt/installed .bench/duckdb/installed .bench/release/installed
	@scripts/need mariadbd mariadb-server
	@$(if $(filter export,$(BENCH)),scripts/need initdb postgresql)
	@$(if $(filter trino,$(BENCH)),scripts/install-trino)
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(BENCH)

# Release 0.2.0, from this repository's history.
.bench/release/installed:
	mkdir -p $(@D) && git archive d3245b0 | tar -x -C $(@D)
	$(MAKE) -C $(@D) install
	@touch $@

.bench/%/installed: benchmarks/%-requirements.txt
	$(PYTHON) -m venv .bench/$*
	.bench/$*/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@

# Needs uv. The lock holds names and versions only.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --group dev --output-file requirements.lock pyproject.toml

# hatch_build.py gives the same reason to pip.
TOO_NEW := Starloom needs Python 3.11 to 3.13. On 3.14 and newer, dbt-core 1.11 installs but cannot be imported, \
	because it pins an old mashumaro. Name another Python, as in: make install PYTHON=python3.13

$(INSTALLED): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Starloom needs Python 3.11 to 3.13.")'
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info >= (3, 14) and "$(TOO_NEW)")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || scripts/need ensurepip python3-venv
	@echo "Installing the pinned packages into .venv. This takes a minute or two, once."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-deps -r requirements.lock
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation -e .
	@touch $@
