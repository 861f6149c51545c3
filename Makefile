PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test check bench messages kits

demo: .venv/installed
	$(BIN)/kwikslag demo

run: .venv/installed
	$(BIN)/kwikslag run

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# `ROWS="answer tables"` measures only those.
bench: .venv/installed-dev .venv/installed-bench
	$(BIN)/python -m benchmarks $(ROWS)

# Rebuilds the ready-made paper kits.
kits: .venv/installed
	$(BIN)/python -m bot.documents.ready_kits docs/kits

# Brings every catalogue up to date with the source. `ADD=it` also starts a new one.
messages: .venv/installed
	$(BIN)/pybabel -q extract --no-location -o .venv/messages.pot engine bot cogs
	for code in $(ADD) $(basename $(notdir $(wildcard bot/wording/locales/*.po))); do \
		$(BIN)/pybabel -q update -i .venv/messages.pot -o bot/wording/locales/$$code.po \
			-l $$(echo $$code | tr - _) -w 100 --init-missing --no-fuzzy-matching \
			--ignore-obsolete --ignore-pot-creation-date || exit; \
	done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[$*]"
	touch $@ .venv/installed
