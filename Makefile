# Short names for tools/tasks.py, which does the work and needs no make.
PYTHON ?= python3
VENV ?= .venv
PEERS_PYTHON ?= $(PYTHON)
TASKS := run test slow install lint types docs wheel newest lock platforms

.PHONY: $(TASKS) bench

$(TASKS):
	@$(PYTHON) tools/tasks.py --venv "$(VENV)" $@

bench:
	@$(PYTHON) tools/tasks.py --venv "$(VENV)" bench $(PEERS_PYTHON)
