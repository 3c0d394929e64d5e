// Narrows stored results to the datasets and heads that were asked for.
#pragma once

#include "harness/store/store.hpp"

namespace headbench::analysis {

// An empty list lets all through. A head passes by its own name, its sweep's or its plugin's. Where
// no dataset has a name, those pass that add options to it.
struct Filter {
  Words datasets = {}, heads = {};
  Words excluded = {};  // heads, which Store::standings leaves out
};

// Datasets come as they were asked for, and else by name. The truth always stays. Throws InputError
// for a name that matches nothing.
std::vector<store::Standing> narrow(std::vector<store::Standing> standings, const Filter& filter);

// Throws InputError, with the nearest name, unless `name` is known.
void require_known(const char* kind, const std::string& name, const std::set<std::string>& known);

}  // namespace headbench::analysis
