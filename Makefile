PYTHON ?= python3
PORT ?= 8000

.PHONY: run test test-full lint bench bundle lock

run: .venv/serve
	.venv/bin/termbound serve --port $(PORT)

test: .venv/dev
	.venv/bin/pytest

# Needs chromium and llama-server on PATH, and the model hub.
test-full: .venv-train/ready
	.venv-train/bin/pytest -m full

lint: .venv-train/ready
	.venv-train/bin/ruff check
	.venv-train/bin/ruff format --check
	.venv-train/bin/mypy
	.venv-train/bin/lint-imports

# Installs LibreTranslate under .tools. Options: make bench OPTIONS=--help
bench: .venv/dev
	@.venv/bin/python -m benchmarks.speed $(OPTIONS)

bundle:
	PYTHON=$(PYTHON) deploy/bundle.sh dist

# Needs uv. Everything is resolved together first, so that the pins also suit requirements/train.txt.
COMPILE = uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
lock:
	mkdir -p build
	$(COMPILE) --extra train --group dev -c requirements/train.txt -o build/all.txt
	$(COMPILE) -c build/all.txt -o requirements/serve.txt
	$(COMPILE) -c build/all.txt --group dev -o requirements/dev.txt

.venv/bin/pip .venv-train/bin/pip:
	$(PYTHON) -m venv $(@:/bin/pip=)

.venv/serve .venv/dev: .venv/%: requirements/%.txt pyproject.toml | .venv/bin/pip
	.venv/bin/pip install -q -r $< -e .
	touch $@

# Apart, because spaCy loads PyTorch wherever it finds it, which slows every start.
.venv-train/ready: requirements/dev.txt requirements/train.txt pyproject.toml | .venv-train/bin/pip
	.venv-train/bin/pip install -q -r requirements/dev.txt -r requirements/train.txt -e .
	touch $@
