// The options of a run, declared once for the command line, for suites and for --help.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "harness/evaluation/shard.hpp"
#include "harness/host/data.hpp"
#include "harness/host/plugin_info.hpp"
#include "harness/host/spec.hpp"
#include "harness/store/night.hpp"

namespace headbench::evaluation {

// What makes two cells comparable, beside the dataset.
struct Sizes {
  host::WindowSize window{32, 16};
  size_t contexts = 1000;
  size_t samples = 100;
  size_t truth_samples = 1000;
  uint64_t data_seed = 0;
  std::set<std::string> given = {};  // the names of those that the user has set
};

// With the dataset's own defaults in place of the host's.
Sizes sizes_for(const host::PluginInfo& dataset, Sizes sizes);

struct RunOptions {
  std::vector<host::Spec> datasets, heads;
  std::vector<std::filesystem::path> plugin_folders;
  std::filesystem::path db = "results.db";
  std::filesystem::path save_draws;
  std::string label;
  Sizes sizes;
  uint64_t seed = 0;
  size_t seeds = 1;
  size_t threads = 0;
  double timeout = 0;
  std::optional<Shard> shard;
  store::GateSettings gate;
  std::string commit;  // of the suite's folder, if git knows it
  bool replace = false;
  bool in_process = false;
};

// The numbers among the options, by their command-line names.
std::vector<host::OptionInfo> number_options();

// `owner` begins the message of an InputError.
void set_number(RunOptions& options, const host::OptionInfo& option, const std::string& text,
                const std::string& owner);

inline constexpr size_t max_dataset_values = 100'000'000;

// Refuses sizes whose product is past a limit.
void check_limits(const Sizes& sizes);

}  // namespace headbench::evaluation
