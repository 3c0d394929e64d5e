// The options of a run, declared once for the command line, for suites and for --help.
#pragma once

#include <functional>

#include "harness/catalog/spec.hpp"
#include "harness/model/cell_inputs.hpp"
#include "harness/model/night.hpp"

namespace headbench::suite {

// One of several runs that share a label's cells, which are dealt out in turn.
struct Shard {
  size_t number = 1, count = 1;

  bool holds(size_t position) const { return position % count == number - 1; }
};

struct RunOptions {
  std::vector<catalog::Spec> datasets, heads;
  catalog::Spec for_all_datasets, for_all_heads;  // options and sweeps alone
  std::vector<std::filesystem::path> plugin_folders;
  std::filesystem::path db = "results.db";
  std::filesystem::path save_draws, models;
  std::string label;
  bool is_trial = false;                      // the label is not the user's
  Sizes sizes{.window{0, 0}, .contexts = 0};  // as asked, for `sizes_for`
  uint64_t seed = 0;
  size_t seeds = 1, data_seeds = 1;
  size_t threads = 0;
  double timeout = 0;
  std::optional<Shard> shard;
  std::optional<GateSettings> gate;
  std::filesystem::path suite;  // its file, if there is one
  std::string suite_text;
  bool replace = false;
  bool in_process = false;
};

// An option's value, from a flag or from a suite.
struct Given {
  std::string subject;                // begins a message: "--seeds", or "my.toml, line 3: seeds"
  std::string text;                   // "true" for a switch
  std::filesystem::path folder = {};  // where relative paths start
};

struct RunOption {
  std::string name;
  std::string placeholder;  // in --help; empty for a switch
  std::string help;
  std::function<void(RunOptions&, const Given&)> set;  // throws InputError
  bool repeats = false;
};

const std::vector<RunOption>& run_options();

// Null if there is none. Letter case, and '-' against '_', do not matter.
const RunOption* find_run_option(std::string_view name);

// Sets `metrics` (a+b+c) or `min_effect`. `place` begins the message of an InputError.
void set_gate_option(GateSettings& settings, const std::string& key, const std::string& text,
                     const std::string& place);

// `name` is a TOML file, or a shipped suite's name.
RunOptions read_suite(const std::string& name);

std::vector<std::string> shipped_suites();

}  // namespace headbench::suite
