# The site is built with a pinned Quarto. This shows whether the extension works on the latest one.
name: Latest Quarto

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  small-site:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchain
      - uses: quarto-dev/quarto-actions/setup@v2
        with:
          version: release
      - run: QUARTO="$(command -v quarto)" make browser
      - run: .venv/bin/quarto --version
      - run: .venv/bin/python -m pytest tests/extension/test_authoring.py tests/extension/test_plain_quarto.py
