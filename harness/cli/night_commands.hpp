// The commands that deal in nights and shards.
#pragma once

#include "harness/cli/commands.hpp"

namespace headbench::cli {

int check(const Words& words);
int accept(const Words& words);
int history(const Words& words);
int merge(const Words& words);
int submit(const Words& words);

// Shared by run and submit.
Syntax run_syntax();

// Such as "there is no label 'x'; did you mean 'y'?", or nothing if there is one.
std::string unknown_label(const store::Store& store, const std::string& label);

}  // namespace headbench::cli
