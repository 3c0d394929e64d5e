// Keeps a forecast's head, and decides whether it may be used on new rows. Refusals are
// InputErrors.
#pragma once

#include "harness/catalog/catalog.hpp"
#include "harness/saved/model_file.hpp"

namespace headbench::forecast {

saved::Model save(worker::TrainedHead& trained, const Plugin& head, const Plugin& dataset,
                  const Task& task, uint64_t seed);

saved::Model read_forecast_model(const std::filesystem::path& path);

// The model's head, with any options for sampling that the user has `given`. A model's word is
// taken only for a plugin's name, numbers and choices, since a path or a text could lead to any
// program.
Plugin head_of(const saved::Model& model, const std::optional<catalog::Spec>& given,
               const catalog::Catalog& catalog);

Sizes sizes_of(const saved::Model& model, const Plugin& dataset, Sizes asked);

// Puts the covariates in the model's order, and refuses data of another kind.
void match_data(const saved::Background& before, const std::string& name, Dataset& data);

// A head that has changed since must still draw what it drew then.
std::unique_ptr<worker::TrainedHead> restore(const saved::Model& model, const Plugin& head,
                                             const Plugin& dataset, const Task& task,
                                             const worker::WorkerOptions& options);

}  // namespace headbench::forecast
