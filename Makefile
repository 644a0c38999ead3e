PYTHON ?= python3
VENV ?= .venv
PORT ?= 8000
BIN := $(VENV)/bin
export PLANO_DATA_DIR ?= $(CURDIR)/data

.PHONY: run test test-postgres test-wheel check voice eval bench stress

run: $(VENV)/.run
	$(BIN)/python manage.py demo --port $(PORT)

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

# The tests marked `whole` choose their own database, so `test` has already run them as they are.
test-postgres: $(VENV)/.dev
	$(BIN)/python -m tests.servers $(BIN)/python -m pytest -n 2 --dist loadfile -m 'not whole' $(ARGS)

test-wheel: $(VENV)/.dev
	$(BIN)/python -m tests.ops.wheel

check: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

eval: $(VENV)/.dev
	$(BIN)/python -m tests.corpus

bench: $(VENV)/.dev
	$(BIN)/python -m tests.bench $(ARGS)

stress: $(VENV)/.dev
	$(BIN)/python -m tests.stress $(ARGS)

voice: $(VENV)/.voice
	$(BIN)/python manage.py speech --install

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

$(VENV)/.dev: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

$(VENV)/.voice: pyproject.toml $(VENV)/.run
	$(BIN)/python -m pip install --quiet --editable '.[voice]'
	touch $@
