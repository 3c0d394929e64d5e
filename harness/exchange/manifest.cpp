#include "harness/exchange/manifest.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "harness/common/errors.hpp"

namespace headbench::exchange {
namespace {

constexpr int format_version = 1;
constexpr const char* file_name = "manifest.json";

}  // namespace

void write_manifest(const std::filesystem::path& folder, const host::Spec& spec,
                    const host::Configured& dataset, const evaluation::Benchmark& benchmark) {
  const evaluation::Task& task = benchmark.task();
  const evaluation::Sizes& sizes = task.sizes();
  store::Properties options;
  for (const host::Setting& setting : dataset.settings) options[setting.name] = setting.text;
  const std::span covariates(task.dataset().covariates);
  const size_t past = task.dataset().table.past_count;
  const nlohmann::ordered_json manifest{
      {"format", format_version},
      {"dataset", dataset.name},
      {"plugin", spec.plugin.ends_with(".so") ? dataset.file.info.path : dataset.file.info.name},
      {"options", options},
      {"shape", {task.test().count(), sizes.samples, sizes.window.horizon}},
      {"season", task.dataset().season},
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
      {"task", benchmark.description()}};
  if (!(std::ofstream(folder / file_name) << manifest.dump(2) << '\n' << std::flush)) {
    throw InputError("cannot write the manifest in '{}'; choose another --out", folder.string());
  }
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
    host::Spec dataset{json.at("plugin"), json.at("options")};
    dataset.options["name"] = json.at("dataset");
    const store::Properties task = json.at("task");
    evaluation::RunOptions run;
    for (const host::OptionInfo& option : evaluation::number_options()) {
      if (!json.at("sizes").contains(option.name)) continue;
      evaluation::set_number(run, option, json["sizes"][option.name].dump(), path + ": ");
    }
    return {dataset, run.sizes, task};
  } catch (const nlohmann::json::exception& error) {
    throw InputError("{} is damaged ({}); export the task again", path, error.what());
  }
}

}  // namespace headbench::exchange
