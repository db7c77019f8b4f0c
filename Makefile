PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: play serve test lint lint-web

play: .venv/has-game
	@$(BIN)/eights $(ARGS)

serve: .venv/has-game
	@$(BIN)/eights serve $(ARGS)

test: .venv/has-test
	$(BIN)/pytest --numprocesses 2 $(ARGS)

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Node is for checking the browser client only: its types here, and axe-core in the tests.
lint-web: node_modules/.installed
	node_modules/.bin/tsc

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-game: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing eights into .venv. This takes a minute, once."
	@$(INSTALL) --editable .
	@touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[$*]'
	@touch $@
