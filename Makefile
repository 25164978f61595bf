PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint setup

demo: .venv/installed
	@echo "hypergraph_oie"
	@$(BIN)/spacy-oie extract examples/sample.txt --format table
	@echo
	@echo "cycle_oie"
	@$(BIN)/spacy-oie extract examples/sample.txt --format table --component cycle_oie

test: setup
	$(BIN)/pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

setup: .venv/installed-dev

# The pin is for development only. The package itself takes any recent PyTorch.
.venv/installed: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python scripts/install_pipeline.py en_core_web_sm
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
