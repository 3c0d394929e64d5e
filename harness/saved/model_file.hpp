// A trained head as a file: a line with the format, the length and a checksum of the rest; a line
// with the recipe as JSON; and the numbers as CBOR. Nothing in it is ever run.
#pragma once

#include "harness/common/output_file.hpp"
#include "harness/worker/parent/trained_head.hpp"

namespace headbench::saved {

// What a forecast from new rows must know of those that the head was trained on.
struct Background {
  std::string dataset, last_time;
  OptionValues dataset_options;  // without files
  std::vector<std::string> covariates;
  std::vector<bool> covariates_seen;
  Training training;  // as from `for_restoring`
  KnownScalings scalings;
  std::map<std::string, uint64_t> beginnings;  // a hash of each series' first row, by its name

  // The head's draws on a few contexts, which another build of it must repeat.
  Contexts<float> probe;
  Draws probe_draws;
};

struct Model {
  Recipe recipe;
  uint64_t seed = 0;
  worker::SavedHead head;
  std::string key;  // in a run's folder of models: of all that its training depended on
  std::optional<Background> background = {};  // from a forecast
};

// Whole or not at all. Throws InputError.
void write_model(const std::filesystem::path& path, const Model& model, const InputFiles& inputs);

// Throws an InputError that names the cause, unless it is a whole model in a known format.
Model read_model(const std::filesystem::path& path);

// The part of a recipe that its training depends on.
Recipe without_sampling(Recipe recipe, const PluginFile& head);

}  // namespace headbench::saved
