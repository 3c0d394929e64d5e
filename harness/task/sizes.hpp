// The sizes that a user leaves open.
#pragma once

#include "harness/model/cell_inputs.hpp"
#include "harness/model/plugin.hpp"

namespace headbench {

inline constexpr size_t max_dataset_values = 100'000'000, max_context = 10'000, max_horizon = 1000;

// A dataset's own context and horizon come first. Where `asked` has a context, horizon or contexts
// of 0, the dataset's default or else the host's. On real data the host leaves the context and the
// contexts to `prepare`. Throws InputError for sizes whose product is past a limit.
Sizes sizes_for(const Plugin& dataset, Sizes asked);

// Settles those from the loaded data, and pads real series. Throws InputError past the memory
// limit.
Sizes prepare(Dataset& dataset, Sizes sizes);

}  // namespace headbench
