PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin

.PHONY: run test lint types wheel bench

run: $(VENV)/.all
	$(BIN)/jounce play

test: lint types
	$(BIN)/pytest -q -n 2

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# The checkout is the package, so mypy needs to see it under the name jounce.
types: $(VENV)/.dev
	@top=$$(mktemp -d) && trap 'rm -r "$$top"' EXIT && ln -s "$(CURDIR)" "$$top/jounce" && \
	cd "$$top" && $(BIN)/mypy --strict --config-file jounce/pyproject.toml \
		--cache-dir "$(CURDIR)/.mypy_cache" -p jounce

wheel: $(VENV)/.dev
	$(BIN)/python .ci/check_wheel.py

$(VENV)/.all $(VENV)/.dev: $(VENV)/.%: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("jounce needs Python 3.11 or later: make PYTHON=python3.11")'
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@

# The peers are no dependencies of jounce, and Jolt's binding needs Python 3.12 or later.
PEERS ?= .venv-peers
PEERS_PYTHON ?= $(PYTHON)

bench: $(VENV)/.all $(PEERS)/.ready
	$(BIN)/python benchmarks/speed.py --peers $(abspath $(PEERS))/bin/python

$(PEERS)/.ready:
	@$(PEERS_PYTHON) -c 'import sys; sys.version_info >= (3, 12) or sys.exit("Jolt needs Python 3.12 or later: make bench PEERS_PYTHON=python3.12")'
	$(PEERS_PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/pip install --quiet culverin panda3d
	touch $@
