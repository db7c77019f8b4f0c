PYTHON ?= python3
BIN := .venv/bin

# The tests start hundreds of Pythons, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play serve test test-quick lint lint-web translations reference
.PHONY: install-game install-test install-lint install-bench

play: install-game
	@$(BIN)/eights $(ARGS)

serve: install-game
	@$(BIN)/eights serve $(ARGS)

test: install-test
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

test-quick: install-test
	$(BIN)/pytest --numprocesses 2 --dist worksteal --ignore tests/browser -m "not slow and not postgres" $(ARGS)

# After a change to any English that players read. `make translations ARGS=pl` starts a language.
translations: install-game
	$(BIN)/python -m eights.catalogue.update $(ARGS)

# After a change to a key of the rules.
reference: install-game
	$(BIN)/eights rules schema --lang en > docs/rules.schema.json
	$(BIN)/python -m eights.text.reference docs/house-rules.md

lint: install-test install-lint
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

# start.py knows whether there is anything to do.
install-game:
	@$(PYTHON) start.py install

install-test install-lint install-bench: install-%:
	@$(PYTHON) start.py install $*
