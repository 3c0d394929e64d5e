#include <fstream>

#include <nlohmann/json.hpp>

#include "harness/common/errors.hpp"
#include "harness/exchange/exchange.hpp"
#include "harness/run/draws_file.hpp"
#include "harness/scoring/task_scorer.hpp"
#include "harness/store/fields.hpp"

namespace headbench::exchange {
namespace {

constexpr int format_version = 2;
constexpr const char* file_name = "manifest.json";

}  // namespace

void write_manifest(const std::filesystem::path& folder, const catalog::Spec& spec,
                    const Plugin& dataset, const Task& task) {
  const Sizes& sizes = task.sizes();
  const OptionValues options = dataset.options();
  const std::span covariates(task.dataset().covariates);
  const size_t past = task.dataset().table.past_count;
  const nlohmann::ordered_json manifest{
      {"format", format_version},
      {"dataset", dataset.name},
      {"plugin", spec.plugin.ends_with(".so") ? dataset.file.path : dataset.file.name},
      {"options", options},
      {"shape", run::shape_of_draws(task)},
      {"season", task.dataset().calendar.season},
      {"week", task.dataset().calendar.week},
      {"gap", sizes.window.gap},
      {"past", std::vector(covariates.begin(), covariates.first(past).end())},
      {"known", std::vector(covariates.subspan(past).begin(), covariates.end())},
      {"sizes",
       {{"context", sizes.window.context},
        {"horizon", sizes.window.horizon},
        {"contexts", sizes.contexts},
        {"samples", sizes.samples},
        {"truth-samples", sizes.truth_samples},
        {"data-seed", sizes.data_seed}}},
      {"task", store::fields_of(scoring::identify(dataset, task))}};
  write_file(folder / file_name, manifest.dump(2) + '\n', {});
}

Manifest read_manifest(const std::filesystem::path& folder) {
  const std::string path = folder / file_name;
  std::ifstream file(path);
  if (!file) throw InputError("cannot read '{}'; name a folder that headbench export wrote", path);
  try {
    const auto json = nlohmann::json::parse(file);
    if (json.at("format") > format_version) {
      throw InputError("{} is in a newer format than this headbench reads; upgrade headbench",
                       path);
    }
    catalog::Spec dataset{json.at("plugin"), json.at("options")};
    dataset.options["name"] = json.at("dataset");
    suite::RunOptions run;
    for (const auto& [name, size] : json.at("sizes").items()) {
      if (const auto* option = suite::find_run_option(name))
        option->set(run, {fmt::format("{}: {}", path, name), size.dump()});
    }
    Manifest manifest{dataset, run.sizes};
    store::read_fields(json.at("task").get<store::Fields>(), manifest.task);
    if (!manifest.task) throw InputError("{} names no task; export it again", path);
    manifest.sizes.spreads_contexts = json.at("format") > 1;
    return manifest;
  } catch (const nlohmann::json::exception& error) {
    throw InputError("{} is damaged ({}); export the task again", path, error.what());
  }
}

}  // namespace headbench::exchange
