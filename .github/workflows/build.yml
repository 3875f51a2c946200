name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
        python: ["3.11"]
        include:
          - { os: ubuntu-24.04, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: sudo "$(command -v python)" packaging/launch.py libraries
      # GitHub sets CI=true, under which these would fail for want of ../shared, and not skip.
      - run: python packaging/launch.py test -m "not shared"
        env:
          # The runners come with Chrome, but only Linux has it on the path.
          COGNARIUM_BROWSER: >-
            ${{ runner.os == 'Windows' && 'C:\Program Files\Google\Chrome\Application\chrome.exe'
            || runner.os == 'macOS' && '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'
            || '' }}
      - name: Lint and check types
        if: runner.os == 'Linux' && matrix.python == '3.11'
        run: |
          PATH="$PWD/.launcher/env/bin:$PATH"
          ruff check .
          ruff format --check .
          mypy
          lint-imports
          npx --yes --package typescript@5.9.3 tsc --project resources/cognarium_resources/phone

  build:
    strategy:
      fail-fast: false
      matrix:
        # A bundle needs a C library at least as new as the one it was built with.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Qt's system libraries and a virtual screen
        if: runner.os == 'Linux'
        run: |
          sudo "$(command -v python)" packaging/launch.py libraries
          sudo apt-get update
          sudo apt-get install --yes xvfb xdotool
      - name: Build the wheel and the bundle
        run: |
          python -m pip install uv
          uv build
          python packaging/launch.py bundle
      - name: Run each experiment in the bundle
        run: |
          program=dist/cognarium/cognarium
          if [ "$RUNNER_OS" = macOS ]; then
            program=dist/cognarium/Cognarium.app/Contents/MacOS/cognarium
          fi
          for experiment in animats rps tileworld; do
            "$program" run "$experiment-demo" --repeats 2 --workers 2 --out "build/$experiment"
            "$program" report "build/$experiment"
          done
      - name: Try the bundle and the wheel in a real window
        if: runner.os == 'Linux'
        run: |
          python packaging/launch.py trial bundle
          python packaging/launch.py trial wheel
      - uses: actions/upload-artifact@v4
        with:
          name: cognarium-${{ runner.os }}
          path: |
            dist/*.whl
            dist/*.tar.gz
            dist/*.zip
          if-no-files-found: error
