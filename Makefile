BIN := .venv/bin
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
# A Mac's python3 is 3.9, even with a later one installed beside it.
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c '$(NEW_ENOUGH)' 2>/dev/null && { echo $$name; exit; }; done; echo python3)
# An environment is made afresh if it is missing, half made, or its Python is too old or gone.
VENV := $(shell $(BIN)/python -c 'import pip; $(NEW_ENOUGH)' 2>/dev/null || echo venv)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
SOURCES := pyproject.toml constraints.txt $(wildcard scorekeeper/translations/*/*/*.po)

.PHONY: run test check pocket benchmark translations pins venv node

run: .venv/app
	$(BIN)/scorekeeper $(ARGS)

test: .venv/dev node_modules
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

check: .venv/dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc
	npx tsc -p static/worker
	npx tsc -p pocket/worker
	npx tsc -p pocket/first_page

# Writes the pocket edition, a static site. It needs Node.js and npm.
pocket: node .venv/dev node_modules
	@test -d node_modules/pyodide || { echo "npm could not install Pyodide. Run npm install to see why." >&2; exit 1; }
	$(BIN)/python -m pocket dist/pocket

benchmark: .venv/dev
	$(BIN)/python -m benchmarks $(ARGS)

# Brings every catalog up to date with the text in the code, and compiles it.
translations: .venv/dev
	$(BIN)/pybabel -q extract -F pyproject.toml --no-location --sort-output -o .venv/messages.pot \
		scorekeeper templates pocket/first_page
	$(BIN)/pybabel -q update -i .venv/messages.pot -d scorekeeper/translations \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --no-wrap
	$(BIN)/pybabel -q compile -d scorekeeper/translations

pins: .venv/dev
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

venv:
	@$(PYTHON) -c '$(NEW_ENOUGH)' 2>/dev/null || { \
		echo "This needs Python 3.11 or later, and found: $$($(PYTHON) --version 2>&1)"; \
		echo "Install one from https://www.python.org/downloads/ and run make again,"; \
		echo "or name one that you have: make run PYTHON=/path/to/python3"; \
		exit 1; } >&2
	$(PYTHON) -m venv --clear .venv

node:
	@command -v node >/dev/null && command -v npm >/dev/null || { \
		echo "The pocket edition is built with Node.js and npm."; \
		echo "Install them from https://nodejs.org/ and run make again."; \
		exit 1; } >&2

.venv/app: $(SOURCES) $(VENV)
	$(INSTALL) -e .
	touch $@

.venv/dev: $(SOURCES) $(VENV)
	$(INSTALL) -e '.[dev,postgres]'
	touch $@ .venv/app

# Without npm, the accessibility tests skip and say so.
node_modules: package.json
	-if command -v npm >/dev/null; then npm install --silent && touch $@; fi
