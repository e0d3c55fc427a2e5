PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: serve play test lint art

serve: .venv/.server
	@exec $(BIN)/xblast-server $(ARGS)

play: .venv/.desktop
	@exec $(BIN)/xblast play $(ARGS)

test: .venv/.dev
	$(BIN)/pytest --numprocesses 2 $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

art: .venv/.art
	$(BIN)/python -m art

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.server: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@touch $@
