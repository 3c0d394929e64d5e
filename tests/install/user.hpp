// What the tests do in a user's place.
#pragma once

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/workspace.hpp"

namespace headbench::testing {

// Runs commands that must all succeed, and returns what they print.
inline std::string succeed(const Workspace& work, const std::string& commands) {
  const Outcome outcome = work.shell("set -e\n" + commands);
  CAPTURE(commands, outcome.out, outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

// Starts a project with `program`, a shell word, then builds, validates and runs it as it is told
// to. The last command ends with a toolkit head, which is given few steps.
inline void follow_new(const Workspace& work, const std::string& program, const std::string& kind,
                       const std::string& name) {
  succeed(work, fmt::format(R"sh(
    {} new {} {} >told
    grep '^  ' told | sed '$s/$/:steps=20 {} --db told.db/' >steps
    PATH=${{PATH#*:}} sh -e steps)sh",
                            program, kind, name, small_sizes));
}

}  // namespace headbench::testing
