// Narrows stored results to the datasets and heads that were asked for.
#pragma once

#include <set>

#include "harness/common/errors.hpp"
#include "harness/store/store.hpp"

namespace headbench::reports {

// An empty list chooses all. A head is chosen by its own name, its sweep's or its plugin's.
struct Choice {
  std::vector<std::string> datasets = {}, heads = {};
};

// The truth always stays. Throws InputError for a name that matches nothing.
std::vector<store::Standing> narrow(std::vector<store::Standing> standings, const Choice& choice);

// Throws InputError, with the nearest name, unless `name` is known.
void require_known(const char* kind, const std::string& name, const std::set<std::string>& known);

}  // namespace headbench::reports
