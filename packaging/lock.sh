#!/usr/bin/env bash
# Rewrites the lock files from pyproject.toml. Add --upgrade to move to newer versions.
# Unlike uv.lock, they hold names and versions alone, and no download address.
set -euo pipefail
cd "$(dirname "$0")/.."
compile=(uv pip compile --quiet --universal --python-version 3.11 --no-annotate
         --custom-compile-command packaging/lock.sh "$@" --extra cluster pyproject.toml)
"${compile[@]}" --output-file packaging/requirements.lock
"${compile[@]}" --group dev --constraints packaging/requirements.lock \
    --output-file packaging/requirements-dev.lock
"${compile[@]}" --group dev --group benchmark --constraints packaging/requirements-dev.lock \
    --output-file packaging/requirements-benchmark.lock
"${compile[@]}" --group bundle --constraints packaging/requirements-dev.lock \
    --output-file packaging/requirements-bundle.lock
