// Unbiased scores assume independent draws: stratified ones would beat the truth itself.
#pragma once

#include "harness/task/task.hpp"

namespace headbench::scoring {

// Compares the spread within one call with that across two seeds, on a few test contexts. Returns
// what is wrong, or nothing. A sound head fails less than once in 5,000 times.
std::string check_independence(const Task& task, const Sampler& sampler, uint64_t seed);

}  // namespace headbench::scoring
