#!/usr/bin/env bash
# Builds and tests in the environment of environment.yml, as docs/install.md tells users to.
# Arguments go to ctest. HEADBENCH_CONDA_ENV may name the environment's folder.
set -euo pipefail
source tools/build.sh

folder=$PWD/build/conda
environment=${HEADBENCH_CONDA_ENV:-$PWD/build/conda-env}

if [[ ${CONDA_PREFIX:-} != "$environment" ]]; then
  if ! conda=$(type -P micromamba || type -P mamba || type -P conda); then
    echo "This needs micromamba, mamba or conda on the PATH." >&2
    exit 1
  fi
  if ! cmp -s environment.yml "$environment/environment.yml"; then
    "$conda" env create --yes --quiet --prefix "$environment" --file environment.yml >&2
    # For one of the figure tests' names, and too large for every user.
    "$conda" install --yes --quiet --prefix "$environment" --channel conda-forge font-ttf-noto-cjk >&2
    cp environment.yml "$environment"
  fi
  exec "$conda" run --prefix "$environment" "$0" "$@"
fi

configure "$folder" -DCMAKE_PREFIX_PATH="$CONDA_PREFIX"
build "$folder" all
refuse_warnings "$folder"
run_tests "$folder" "$@"
"$folder/tests/package_test" '[folder]'
HEADBENCH_BUILD=$folder python -B -m unittest discover -v -s tests/reports -p '*_test.py'
