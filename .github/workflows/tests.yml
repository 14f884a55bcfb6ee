name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e ".[dev]"
      - if: runner.os == 'Linux'
        run: ruff check . && ruff format --check . && mypy
      # The tests of pages use the Chrome that these machines come with.
      - if: runner.os == 'macOS'
        run: echo "CHROMIUM=/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" >> "$GITHUB_ENV"
      - if: runner.os == 'Windows'
        shell: bash
        run: echo "CHROMIUM=C:/Program Files/Google/Chrome/Application/chrome.exe" >> "$GITHUB_ENV"
      - run: python -m pytest
