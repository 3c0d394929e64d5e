#pragma once

#include "harness/evaluation/task.hpp"
#include "harness/host/catalog.hpp"
#include "harness/host/worker.hpp"

namespace headbench::evaluation {

// Creates the dataset in `worker` and takes its series. Throws InputError if the dataset refuses,
// and PluginFailure if it crashes.
host::Dataset load_dataset(host::Worker& worker, const host::Configured& dataset,
                           const Sizes& sizes, Purpose purpose = Purpose::benchmark);

}  // namespace headbench::evaluation
