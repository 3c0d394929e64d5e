// What a run finds around it.
#pragma once

#include "harness/suite/run_options.hpp"
#include "harness/worker/parent/worker.hpp"

namespace headbench::run {

const char* version();
const char* instruction_set();

// This command on this machine, with the suite's file and commit.
Origin origin_of(const suite::RunOptions& options);

// As the options ask. Without a number of threads, every core that this process has been given.
worker::WorkerOptions worker_options(const suite::RunOptions& options);

// The UTC time, to the millisecond so that two runs never share it by accident.
void label_as_trial(suite::RunOptions& options);

}  // namespace headbench::run
