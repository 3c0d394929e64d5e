#!/usr/bin/env bash
# Cross-compiles for ARM64, then tests the kernels and compares scores with build/bin/headbench's.
set -euo pipefail
source tools/packages.sh
source tools/build.sh

folder=$PWD/build/arm
root=$folder/debian/root
tools/arm_libraries.sh "$folder/debian" libc6-dev "${libraries[@]}"
configure "$folder" --toolchain cmake/arm64.cmake -DCMAKE_SYSROOT="$root"
build "$folder" product kernels_test

emulator=(qemu-aarch64 -cpu neoverse-n1 -L "$root")
"${emulator[@]}" "$folder/tests/kernels_test"
tests/portable.sh NEON "${emulator[@]}" "$folder/bin/headbench"
