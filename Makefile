# `make run` and `make test` each do all the set-up that they need.

PYTHON ?= python3
BIN := .venv/bin
INSTALLER_TOOLS := makensis:nsis strip:binutils xz:xz-utils

.PHONY: run test test-export test-platforms installers bundle train-setup sprites

run: .venv/run-ready
	@sh scripts/system-packages.sh $(PYTHON)
	$(BIN)/attn-machine $(ARGS)

test: .venv/dev-ready
	@sh scripts/system-packages.sh $(PYTHON) Xvfb:xvfb xdotool:xdotool openbox:openbox \
		xrandr:x11-xserver-utils desktop-file-validate:desktop-file-utils gio:libglib2.0-bin \
		objdump:binutils
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@$(BIN)/python -m compileall -q machine ui assets  # the tests start the command many times
	$(BIN)/pytest -n 2 --dist loadgroup $(ARGS)

test-export: .venv/dev-ready
	sh scripts/check-export.sh $(BIN)/python

# Slow, and for Debian or Ubuntu: the installers, real touch events and a real screen reader.
test-platforms: .venv/dev-ready
	@sh scripts/system-packages.sh $(PYTHON) $(INSTALLER_TOOLS) \
		$$(sed 's/#.*//; s/.*: //' tests/platforms/packages.txt)
	$(BIN)/pip install --quiet --editable '.[speech]'
	$(BIN)/pytest tests/platforms $(ARGS)

installers: .venv/installers-ready
	@sh scripts/system-packages.sh $(PYTHON) $(INSTALLER_TOOLS)
	$(BIN)/python -m installers $(ARGS)

bundle: .venv/run-ready
	sh scripts/bundle.sh $(BIN)/python bundle $(WITH)

train-setup: .venv/dev-ready

sprites: .venv/dev-ready
	$(BIN)/python -m foundry $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "attn-machine needs Python 3.11 or later: make PYTHON=python3.11 ...")'
	@sh scripts/system-packages.sh $(PYTHON)
	$(PYTHON) -m venv .venv

.venv/run-ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installers-ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[installers]'
	@touch $@ .venv/run-ready

.venv/dev-ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/run-ready
