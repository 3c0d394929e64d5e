#!/bin/sh
# Runs a compiler, and keeps what it says in OBJECT.warnings. `./dev test` fails on any such file
# that is not empty, which is as strict as -Werror but needs no second compilation.
previous=
for word; do
  [ "$previous" = -o ] && warnings=$word.warnings
  previous=$word
done
"$@" 2>"${warnings:?no -o among the arguments}"
status=$?
cat "$warnings" >&2
exit $status
