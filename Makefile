# Needs only Python 3.11+ and make. Everything is installed into .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet $(PIP_OPTIONS) --constraint constraints.txt --editable
PYTEST := $(BIN)/pytest --numprocesses 4 --dist worksteal
TEST_OPTIONS := -m 'not thorough'

.PHONY: run site test test-all kernels lint api-types format screenshot

run: .venv/.run
	$(BIN)/tavla

# The static site, in build/site. Also needs Node.
site: node_modules .venv/.site
	$(BIN)/python -m tools.site

test: kernels
	$(PYTEST) $(TEST_OPTIONS)

test-all: kernels
	$(PYTEST)

# Compiles the engine once, or each test process would.
kernels: .venv/.dev
	rm -rf build/first-training
	$(BIN)/tavla train --games 8 --out build/first-training >/dev/null & \
	$(BIN)/tavla hint 4HPwATDgc/ABMA 31 --plies 3 --rollout 2 >/dev/null && wait $$!

# Also needs Node, for the client's checks.
lint: .venv/.dev node_modules api-types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/tsc
	node_modules/.bin/biome ci --error-on-warnings

# The types of all that the client and the server send each other, for tsc and for editors.
api-types: .venv/.dev node_modules
	@mkdir -p build
	$(BIN)/python -m tavla.server.openapi > build/openapi.json
	node_modules/.bin/openapi-typescript build/openapi.json --default-non-nullable=false -o build/server-api.d.ts

format: .venv/.dev node_modules
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	node_modules/.bin/biome check --write

screenshot: .venv/.dev
	PYTHONPATH=tests:examples $(BIN)/python tests/screenshot.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Tavla needs Python 3.11 or later. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Tavla into .venv; this takes a minute, once."
	$(INSTALL) .
	@touch $@

.venv/.site: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[site]'
	@touch $@ .venv/.run

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[dev]'
	@touch $@ .venv/.run .venv/.site

node_modules: package.json
	@command -v npm >/dev/null || { echo "This needs Node 20 or later, with npm. Install it and try again." >&2; exit 1; }
	npm install --no-audit --no-fund
	@touch $@
