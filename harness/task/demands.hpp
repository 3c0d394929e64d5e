// What plugins and users ask of a task.
#pragma once

#include "harness/model/cell_inputs.hpp"
#include "harness/model/plugin.hpp"

namespace headbench {

inline constexpr size_t max_dataset_values = 100'000'000;

// Where `asked` has a context, horizon or contexts of 0, the dataset's default or else the host's.
// Throws InputError for sizes whose product is past a limit.
Sizes sizes_for(const PluginFile& dataset, Sizes asked);

// For each of the dataset's covariates, whether the head sees it. Throws InputError if the head's
// options name one that is not there.
std::vector<bool> covariates_seen(const Plugin& head, const Dataset& dataset);

}  // namespace headbench
