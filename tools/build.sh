# shellcheck shell=bash
# The steps that every kind of build takes. Each function's first argument is the build folder.

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

configure() { cmake -S . -B "$1" -G Ninja "${@:2}" >&2; }

build() { cmake --build "$1" --target "${@:2}" >&2; }

run_tests() {
  ctest --test-dir "$1" --output-on-failure --no-tests=error --parallel "$(nproc)" "${@:2}"
}

# Fails if cmake/keep_warnings.sh has kept a warning about an object that is still part of the build.
refuse_warnings() {
  local file object status=0
  while read -r file; do
    object=${file##*/CMakeFiles/}
    grep -qF "/${object%.warnings} " "$1/compile_commands.json" || continue
    cat "$file" >&2
    status=1
  done < <(find "$1" -mindepth 1 -type d -exec test -f {}/CMakeCache.txt \; -prune \
    -o -name '*.warnings' -size +0 -print)
  ((status == 0)) || echo "The tests count the compiler's warnings above as errors." >&2
  return "$status"
}
