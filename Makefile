PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
SOURCES := pyproject.toml constraints.txt $(wildcard scorekeeper/translations/*/*/*.po)

.PHONY: run test check benchmark translations pins

run: .venv/app
	$(BIN)/scorekeeper $(ARGS)

test: .venv/dev node_modules
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

check: .venv/dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc
	npx tsc -p static/worker

benchmark: .venv/dev
	$(BIN)/python -m benchmarks $(ARGS)

# Brings every catalog up to date with the text in the code, and compiles it.
translations: .venv/dev
	$(BIN)/pybabel -q extract -F pyproject.toml --no-location --sort-output -o .venv/messages.pot scorekeeper templates
	$(BIN)/pybabel -q update -i .venv/messages.pot -d scorekeeper/translations \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --no-wrap
	$(BIN)/pybabel -q compile -d scorekeeper/translations

pins: .venv/dev
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app: $(SOURCES) | $(BIN)/python
	$(INSTALL) -e .
	touch $@

.venv/dev: $(SOURCES) | $(BIN)/python
	$(INSTALL) -e '.[dev,postgres]'
	touch $@ .venv/app

# Without npm, the accessibility tests skip and say so.
node_modules: package.json
	-if command -v npm >/dev/null; then npm install --silent && touch $@; fi
