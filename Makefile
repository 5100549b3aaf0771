# Each target does its own set-up. Choose a Python with: make PYTHON=python3.13
PYTHON ?= python3
EXAMPLES ?= 5000

# macOS does not look in Homebrew's folder for Pango, and drops this variable if it is only exported.
ifeq ($(shell uname -s),Darwin)
LIBRARIES := DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib:/usr/local/lib:/usr/lib
endif
RUN := $(strip $(LIBRARIES) .venv/bin/python)
PYTEST := $(RUN) -m pytest -n logical --maxprocesses 8 --dist loadscope
PIP := .venv/bin/python -m pip --disable-pip-version-check --quiet

.PHONY: build studio studio-pins node test test-slow lint fuzz bench pictures phrases pins clean libraries browser other-browsers ghostscript

build: .venv/has-critpress libraries .critpress/table.schema.json
	$(RUN) -m critpress build

studio: .venv/has-critpress node
	$(RUN) -m scripts.studio

test: .venv/has-dev libraries browser ghostscript node
	$(PYTEST) -m 'not slow'

test-slow: .venv/has-dev libraries browser other-browsers node
	$(PYTEST) -m slow

lint: .venv/has-dev node_modules/.package-lock.json
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check .
	$(RUN) -m mypy
	.venv/bin/lint-imports --no-cache
	node_modules/.bin/biome lint --error-on-warnings

fuzz: .venv/has-dev libraries
	CRITPRESS_FUZZ=$(EXAMPLES) $(RUN) -m pytest -n logical -m fuzz

bench: .venv/has-dev .venv/has-bench libraries browser node
	$(RUN) -m benchmarks

pictures: build studio .venv/has-dev browser
	$(RUN) scripts/readme_pictures.py

# Run it after a change to any words for readers, then translate what is new in locales/.
phrases: .venv/has-critpress
	$(RUN) scripts/phrases.py

# Moves every pin to its newest release. Run it with the oldest Python that is supported.
pins: .venv/bin/pip
	$(RUN) scripts/pins.py

# Run it after make pins, or a change to the dependencies.
studio-pins: .venv/has-critpress
	$(RUN) -m scripts.studio.supplies

clean:
	rm -rf .venv .critpress .hypothesis .mypy_cache .pytest_cache .ruff_cache dist node_modules output output-gm studio

libraries: | .venv/bin/pip
	@$(RUN) scripts/system_setup.py pango harfbuzz-subset

browser: | .venv/bin/pip
	@$(RUN) scripts/system_setup.py chromium chromium-headless-shell

other-browsers: | .venv/bin/pip
	@$(RUN) scripts/system_setup.py firefox webkit xvfb

ghostscript: | .venv/bin/pip
	@$(RUN) scripts/system_setup.py ghostscript

node: | .venv/bin/pip
	@$(RUN) scripts/system_setup.py npm

node_modules/.package-lock.json: package-lock.json | node
	npm ci --no-audit --no-fund --loglevel=error

.venv/bin/pip:
	@$(PYTHON) scripts/system_setup.py venv
	$(PYTHON) -m venv .venv

.venv/has-critpress: pyproject.toml pins.txt | .venv/bin/pip
	$(PIP) install --constraint pins.txt hatchling editables
	$(PIP) install --constraint pins.txt --no-build-isolation --editable .
	@touch $@

.venv/has-dev .venv/has-bench: .venv/has-%: .venv/has-critpress
	$(PIP) install --constraint pins.txt --no-build-isolation --editable '.[$*]'
	@touch $@

# The shipped YAML links to these, so that editors complete and explain its keys.
.critpress/table.schema.json: $(wildcard src/critpress/content/schema/*.py) | .venv/has-critpress
	$(RUN) -c 'import pathlib, critpress.content.schema.files as f; f.write_schemas(pathlib.Path())'
