#!/usr/bin/env bash
# Lints the files that have changed since the work left origin/main or, with --all, every file.
set -euo pipefail
source tools/build.sh

base=$(git merge-base HEAD origin/main 2>/dev/null || echo HEAD)
everything=false
# New rules apply to old files too.
if [[ ${1:-} == --all ]] || ! git diff --quiet "$base" -- .clang-{format,tidy} ruff.toml; then
  everything=true
fi

# files PATTERN... prints the names to lint, each ended by a null.
files() {
  git ls-files -z --others --exclude-standard -- "$@"
  if $everything; then
    git ls-files -z -- "$@"
  else
    git diff -z --name-only --diff-filter=d "$base" -- "$@"
  fi
}

# Debian 12 has no ruff, and its clang-tidy spends most of its time in the libraries' headers.
PATH=$PATH:$PWD/build/linters/bin
if ! command -v ruff >/dev/null || ! command -v clang-tidy-22 >/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo "This needs ruff and clang-tidy-22 on the PATH, or micromamba to fetch them." >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$PWD/build/linters" --channel conda-forge \
    ruff clang-tools=22 clang-22 >&2
fi

files '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 -r clang-format-19 --dry-run --Werror
files dev .ci/run '*.bash' '*.sh' | xargs -0 -r shellcheck --external-sources
files '*.py' | xargs -0 -r ruff check --quiet
files '*.py' | xargs -0 -r ruff format --quiet --diff
mypy

# Clang cannot read GCC's precompiled headers.
configure build/lint -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON --log-level=WARNING
files '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 -r python3 -B tools/tidy.py build/lint
echo "Lint is clean." >&2
