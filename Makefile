PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --prefer-binary --editable

.PHONY: run test check accuracy

run: $(VENV)/.run
	@$(BIN)/foretype $(FILE)

test: $(VENV)/.test
	$(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

check: $(VENV)/.check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# make accuracy ARGS=--help says what it can be given.
accuracy: $(VENV)/.run
	@$(BIN)/python -m tests.accuracy $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# Each stamp file stands for one set of installed dependencies, so a second run needs no network.
$(VENV)/.run: pyproject.toml | $(BIN)/python
	@echo "Installing Foretype in $(VENV). This happens once."
	@$(INSTALL) .
	@$(INSTALL) '.[neural]' >$(VENV)/neural.log 2>&1 || \
	  echo "The neural extra can't be installed here (see $(VENV)/neural.log). The rest works."
	@touch $@

$(VENV)/.test: pyproject.toml | $(BIN)/python
	$(INSTALL) '.[test]'
	@touch $@

# mypy reads the types of the extras too.
$(VENV)/.check: pyproject.toml | $(BIN)/python
	$(INSTALL) '.[check,neural,recipe]'
	@touch $@
