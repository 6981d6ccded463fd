PYTHON ?= python3
PORT ?= 8000
UV ?= uv
BIN := .venv/bin
OLDEST := .venv/oldest
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := $(UV) pip compile --quiet --universal --generate-hashes --python-version 3.11 --no-header pyproject.toml

.PHONY: run test lint openapi lock test-oldest container reproduce benchmark

run: .venv/.installed
	$(BIN)/coarsefit serve --port $(PORT)

test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# The tests, with each dependency at its lower bound. Needs uv. The schema's text is only that of the pinned versions.
test-oldest:
	$(UV) venv --quiet --clear --python $(PYTHON) $(OLDEST)
	$(UV) pip compile --quiet --python $(OLDEST) --resolution lowest-direct --no-deps pyproject.toml > $(OLDEST)/bounds.txt
	$(UV) pip install --quiet --python $(OLDEST) --constraint $(OLDEST)/bounds.txt --editable . --group dev
	$(OLDEST)/bin/pytest --deselect tests/service/test_openapi.py

# Builds the image and sends it requests. Needs root, buildah and debootstrap.
container:
	PORT=$(PORT) .ci/container

reproduce: .venv/.installed-dev
	$(BIN)/python -m benchmarks.reproduction
	$(BIN)/python -m benchmarks.method_figure

benchmark: .venv/.installed-peers
	$(BIN)/python benchmarks/peers_speed.py
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/scaling.py
	$(BIN)/python benchmarks/peers_accuracy.py

# Run after any change to a request or an answer.
openapi: .venv/.installed-dev
	$(BIN)/coarsefit openapi > .venv/openapi.json
	mv .venv/openapi.json openapi/openapi.json
	$(BIN)/openapi-python-client generate --path openapi/openapi.json --config openapi/client.json \
		--meta none --output-path openapi/coarsefit_client --overwrite --fail-on-warning

# Run after any change to the dependencies. Needs uv.
lock:
	$(LOCK) --group dev --output-file requirements-dev.txt
	$(LOCK) --group build --constraint requirements-dev.txt --no-annotate --output-file requirements.txt
	$(LOCK) --group peers --constraint requirements-dev.txt --no-annotate --output-file benchmarks/requirements.txt

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "coarsefit needs Python 3.11 or later: set PYTHON")'
	$(PYTHON) -m venv .venv

# The locks are complete, and older pips that resolve them take the newest release of a package that is named with an extra.
# pip refuses an editable install beside hashes, so the project comes second.
.venv/.installed: requirements.txt pyproject.toml | $(BIN)/python
	$(INSTALL) --no-deps --require-hashes -r requirements.txt
	$(INSTALL) --no-deps --no-build-isolation --editable .
	touch $@

.venv/.installed-dev: requirements-dev.txt .venv/.installed
	$(INSTALL) --no-deps --require-hashes -r requirements-dev.txt
	touch $@

.venv/.installed-peers: benchmarks/requirements.txt .venv/.installed-dev
	$(INSTALL) --no-deps --require-hashes -r benchmarks/requirements.txt
	touch $@
