# Needs only Python 3.11+ and make. Pass options on with ARGS: make run ARGS="--port 9000"

IS_NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c '$(IS_NEW_ENOUGH)' 2>/dev/null && command -v $$name && break; done)
LOCAL_UV := .tools/bin/uv
UV ?= $(if $(shell command -v uv),uv,$(LOCAL_UV))
NEEDS_PYTHON = @test -n "$(PYTHON)" || { echo "Atlas needs Python 3.11 or newer on PATH." >&2; exit 1; }
SYNC = UV_PROJECT_ENVIRONMENT=.venv $(UV) sync --frozen --all-extras
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: install run demo encoder test test-production quick lint

install: $(INSTALLED)

run: install
	@exec $(BIN)/atlas up $(ARGS)

demo: install
	@exec $(BIN)/atlas demo $(ARGS)

# `atlas screen` waits for the encoder, so this downloads it. Tests that need it skip until then.
encoder: install
	$(BIN)/atlas screen </dev/null

# Three workers keep two cores busy while one waits for a server.
test: install
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

# The chart and its roles on real servers. Those from conda-forge are downloaded on first use. Nothing may skip.
test-production: install
	.ci/debian-packages pgbouncer postgresql prometheus prometheus-alertmanager
	CI=true $(BIN)/pytest tests/production $(ARGS)

quick: install
	$(BIN)/pytest -n 2 --dist worksteal -m "not slow" $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# What Atlas imports is compiled now, so that its first start is quick. The development tools come after, uncompiled.
$(INSTALLED): pyproject.toml uv.lock | $(filter $(LOCAL_UV),$(UV))
	$(NEEDS_PYTHON)
	@test -x $(BIN)/python || $(UV) venv --clear --python "$(PYTHON)" .venv
	$(SYNC) --no-dev --inexact --compile-bytecode
	$(SYNC)
	@$(BIN)/python -m compileall -q atlas
	@touch $@

# Debian packages venv and pip apart from Python, and either is enough.
$(LOCAL_UV):
	$(NEEDS_PYTHON)
	@echo "Installing uv into .tools"
	@if "$(PYTHON)" -m venv --clear .tools >/dev/null 2>&1; then \
		.tools/bin/python -m pip install --quiet --disable-pip-version-check uv; \
	elif "$(PYTHON)" -m pip --version >/dev/null 2>&1; then \
		rm -rf .tools && "$(PYTHON)" -m pip install --quiet --disable-pip-version-check --target .tools uv; \
	else \
		echo "This Python has neither venv nor pip. Install python3-venv, or uv, and try again." >&2; exit 1; \
	fi
