PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: play serve test test-quick lint lint-web translations reference

play: .venv/has-game
	@$(BIN)/eights $(ARGS)

serve: .venv/has-game
	@$(BIN)/eights serve $(ARGS)

test: .venv/has-test
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

test-quick: .venv/has-test
	$(BIN)/pytest --numprocesses 2 --dist worksteal --ignore tests/browser -m "not slow and not postgres" $(ARGS)

# After a change to any English that players read. `make translations ARGS=pl` starts a language.
translations: .venv/has-game
	$(BIN)/python -m eights.catalogue.update $(ARGS)

# After a change to a key of the rules.
reference: .venv/has-game
	$(BIN)/eights rules schema --lang en > docs/rules.schema.json
	$(BIN)/python -m eights.text.reference docs/house-rules.md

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
