PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test lint check-install lock

run: $(VENV)/.run
	$(BIN)/tablee serve $(ARGS)

# Many containers turn Python's bytecode cache off, and the tests start dozens of interpreters.
test: $(VENV)/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: $(VENV)/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx tsc
	npx biome ci

# Installs from a built wheel and from this repository's last commit, and plays on each.
check-install: $(VENV)/.dev
	$(BIN)/pytest --numprocesses 2 tests/check_install.py

# Needs uv. The lock files hold names and versions only, so they work with any package index.
LOCK := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate
lock:
	$(LOCK) --all-extras --output-file requirements-dev.lock
	$(LOCK) --constraint requirements-dev.lock --output-file requirements.lock

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Tablée needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing Tablée into $(VENV) ..."
	$(PIP) --requirement requirements.lock
	$(PIP) --no-deps --editable .
	@touch $@

$(VENV)/.dev: requirements-dev.lock $(VENV)/.run
	@echo "Installing the test tools ..."
	$(PIP) --requirement requirements-dev.lock
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
