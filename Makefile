PYTHON ?= python3
VENV ?= .venv
TEST_PROCESSES ?= 2
TORCH_CPU_INDEX ?= https://download.pytorch.org/whl/cpu

BIN = $(VENV)/bin
PIP_INSTALL = $(BIN)/python -m pip install --disable-pip-version-check
INSTALL_PINNED ?= $(PIP_INSTALL)
TORCH := $(shell grep '^torch==' constraints.txt)
PINS = --constraint constraints.txt

# Many container images set it. Each process would then compile all that it imports, and the tests start hundreds.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run install test lint format constraints torch
.DELETE_ON_ERROR:

# A person reads this, even through a pipe, so there is no line for each request.
run: install  ## Install, then serve with the sample contracts loaded
	@PINCITE_LOG_LEVEL=$(or $(PINCITE_LOG_LEVEL),warning) $(BIN)/pincite serve --samples $(ARGS)

install: $(VENV)/.installed

# One thread each for numpy and torch, whose idle threads spin. Files go in their own order, which ends with quick ones.
test: $(VENV)/.installed-dev
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses $(TEST_PROCESSES) --dist loadfile --no-loadscope-reorder $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.installed-dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

constraints:  ## Pin the newest release of everything except torch, whose line is changed by hand
	rm -rf .venv-pins
	$(MAKE) VENV=.venv-pins PINS='--no-compile "$(TORCH)"' .venv-pins/.installed-dev
	.venv-pins/bin/python -m pip freeze --exclude-editable > .venv-pins/frozen
	{ echo '# Written by `make constraints`.'; sed 's/+.*//' .venv-pins/frozen; } > constraints.txt
	rm -rf .venv-pins

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Pincite needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

# On Linux, torch's default build brings 2.7 GB of CUDA. Look for the CPU build wherever pip already looks, then in
# PyTorch's index. If neither has it, the next step installs the default build.
torch: | $(BIN)/python
ifeq ($(shell uname -s),Linux)
	@echo 'Installing the CPU build of $(TORCH)'
	@$(PIP_INSTALL) --no-deps --quiet '$(TORCH)+cpu' 2>/dev/null \
	  || $(PIP_INSTALL) --no-deps --retries 1 --timeout 15 --index-url $(TORCH_CPU_INDEX) '$(TORCH)' \
	  || echo 'No CPU build of torch could be had. Taking the default build, which is larger.'
endif

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@$(MAKE) --no-print-directory torch
	$(INSTALL_PINNED) $(PINS) --editable .
	@touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(INSTALL_PINNED) $(PINS) --editable '.[dev]'
	@touch $@
