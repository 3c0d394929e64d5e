// What `validate` asks of a plugin. The plugin runs in workers alone.
#pragma once

#include "harness/catalog/spec.hpp"
#include "harness/worker/parent/worker.hpp"

namespace headbench::validation {

// Runs one check, whose body returns what is wrong and how to mend it, or nothing. A PluginFailure
// fails it too. Tells whether it passed.
using Check =
    std::function<bool(const std::string& name, const std::function<std::string()>& body)>;

// Several threads, whatever the machine has, so that work is really split.
inline constexpr size_t several_threads = 4;

std::string check_exports(const std::string& path);

// `spec` tells which options the user has set. Without a `dataset`, a made-up one is tried.
void check_head(Plugin head, const catalog::Spec& spec, const Plugin* dataset, const Sizes& asked,
                const worker::WorkerOptions& options, const Check& check);

void check_dataset(const Plugin& dataset, WindowSize asked, const worker::WorkerOptions& options,
                   const Check& check);

}  // namespace headbench::validation
