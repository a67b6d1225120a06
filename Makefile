export PATH := $(CURDIR)/.venv/bin:$(PATH)
# Set-up leaves each module to be compiled at its first import, which this would repeat every time.
unexport PYTHONDONTWRITEBYTECODE
PYTEST := .venv/bin/python -m pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder
# What reads a render: its pages, or the experiments' results that it kept.
AFTER_A_RENDER := tests/site tests/lessons

.PHONY: site preview pdf publishable test test-all test-site test-package test-models
.PHONY: frozen lint setup browser other-browsers models clean

site: setup
	.venv/bin/quarto render

preview: setup
	.venv/bin/quarto preview

pdf: browser site
	.venv/bin/python -m basisnet.site.pdf

# All that stands between a push and the published site.
publishable: pdf
	$(PYTEST) -m publishing tests/site

# Executes the pages that need PyTorch, and keeps what their code gave.
frozen: models
	.tools/models/bin/python -m tools.frozen

test: browser site
	$(PYTEST) -m "not slow"

# In parts, so that with `--jobs=2` the others use the core that a render leaves idle.
test-all: test-site test-package test-models

test-site: other-browsers site
	$(PYTEST) $(AFTER_A_RENDER)

test-package: browser
	.venv/bin/python -m pytest $(AFTER_A_RENDER:%=--ignore %)

test-models: models
	.tools/models/bin/python -m pytest tests/models

lint: setup
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/python -m mypy
	.venv/bin/npm run --silent lint
	.venv/bin/actionlint

setup:
	sh tools/setup.sh

browser: setup
	sh tools/setup.sh --browser

other-browsers: browser
	sh tools/setup.sh --other-browsers

models: setup
	sh tools/setup.sh --models

clean:
	rm -rf _site .quarto .build site_libs _extensions/basisnet/built lab/built
