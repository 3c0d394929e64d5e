#include "harness/task/demands.hpp"

#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"

namespace headbench {

Sizes sizes_for(const PluginFile& dataset, Sizes asked) {
  const auto settle = [](size_t& size, size_t datasets, size_t hosts) {
    if (size == 0) size = datasets > 0 ? datasets : hosts;
  };
  const Sizes usual;
  settle(asked.window.context, dataset.context, usual.window.context);
  settle(asked.window.horizon, dataset.horizon, usual.window.horizon);
  settle(asked.contexts, dataset.contexts, usual.contexts);

  constexpr size_t max_values_per_context = 10'000'000;
  const size_t draws = std::max(asked.samples, asked.truth_samples);
  if (draws * asked.window.horizon > max_values_per_context) {
    throw InputError(
        "{} draws of {} steps are over the memory limit of {} values for a context; lower --{} or "
        "--horizon",
        draws, asked.window.horizon, max_values_per_context,
        draws == asked.samples ? "samples" : "truth-samples");
  }
  return asked;
}

std::vector<bool> covariates_seen(const Plugin& head, const Dataset& dataset) {
  const Words& names = dataset.covariates;
  const Setting* setting = head.find(covariates_option);
  const std::string choice = setting ? canonical_key(setting->text) : "all";
  std::vector<bool> seen(names.size(), choice == "all");
  if (choice == "all" || choice == "none") return seen;
  for (const std::string& name : split(setting->text, "+")) {
    auto found = std::ranges::find(names, name);
    if (found == names.end()) found = std::ranges::find(names, canonical_key(name), canonical_key);
    if (found == names.end()) {
      throw InputError(
          "covariates= names '{}', which the dataset lacks; {}", name,
          names.empty() ? "it has none, so leave the option out" : suggest(name, names));
    }
    seen[found - names.begin()] = true;
  }
  return seen;
}

}  // namespace headbench
