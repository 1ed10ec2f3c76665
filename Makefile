PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check

run: .venv/.run
	@$(BIN)/foretype $(FILE)

test: .venv/.test
	$(BIN)/pytest -q

check: .venv/.check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Each stamp file stands for one set of installed dependencies.
.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.test .venv/.check: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
