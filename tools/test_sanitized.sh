#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UBSan. Arguments go to ctest.
set -euo pipefail
source tools/build.sh

folder=$PWD/build/sanitized
flags='-Og -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS'
configure "$folder" -DCMAKE_BUILD_TYPE=Sanitized -DCMAKE_{C,CXX}_FLAGS_SANITIZED="$flags"
build "$folder" all

# Reports go to files, so that none is lost in a worker whose death a test expects.
rm -f "$folder"/report.*
export UBSAN_OPTIONS=log_path=$folder/report
# Some test plugins crash on purpose, and must die of their signal.
export ASAN_OPTIONS=log_path=$folder/report:handle_segv=0
status=0
run_tests "$folder" --exclude-regex 'install|package' "$@" || status=$?
compgen -G "$folder/report.*" >/dev/null || exit "$status"
cat "$folder"/report.* >&2
exit 1
