#include "harness/task/sizes.hpp"

#include "harness/common/errors.hpp"
#include "harness/task/missing.hpp"

namespace headbench {
namespace {

// Enough seasons for a steady pattern, as far as most series' histories reach.
size_t context_for(const Dataset& dataset, size_t horizon) {
  constexpr size_t shortest = 8;
  const size_t season = dataset.calendar.season;
  // A cycle of a day may lie within one of a week.
  const size_t seasons =
      season >= 24 ? std::clamp(size_t{1400}, 7 * season, 28 * season) : 8 * season;
  std::vector<size_t> histories{shortest};
  for (const SeriesRows& series : dataset.series) {
    if (series.test > series.begin) histories.push_back(series.test - series.begin);
  }
  const auto median = histories.begin() + std::ssize(histories) / 2;
  std::ranges::nth_element(histories, median);
  // A lone series must leave windows to learn from, which a panel has across its series.
  const size_t affordable =
      dataset.series.size() >= 20 ? *median : std::max(*median / 4, std::min(2 * season, *median));
  return std::clamp(std::min(std::max({seasons, 2 * horizon, size_t{32}}), affordable), shortest,
                    max_context);
}

}  // namespace

Sizes sizes_for(const Plugin& dataset, Sizes asked) {
  if (dataset.context > 0) asked.window.context = dataset.context;
  if (dataset.horizon > 0) asked.window.horizon = dataset.horizon;
  const PluginFile& file = dataset.file;
  const auto settle = [](size_t& size, size_t datasets, size_t hosts) {
    if (size == 0) size = datasets > 0 ? datasets : hosts;
  };
  const Sizes usual;
  settle(asked.window.context, file.context, file.has_truth ? usual.window.context : 0);
  settle(asked.window.horizon, file.horizon, usual.window.horizon);
  settle(asked.contexts, file.contexts, file.has_truth ? usual.contexts : 0);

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

Sizes prepare(Dataset& dataset, Sizes sizes) {
  WindowSize& window = sizes.window;
  window.gap = dataset.calendar.gap;
  if (window.context == 0) window.context = context_for(dataset, window.horizon);
  if (sizes.contexts == 0) {
    const size_t all = dataset.calendar.windows * dataset.series.size();
    sizes.contexts = all > 0 ? all : Sizes().contexts;
  }
  if (dataset.has_truth || !sizes.spreads_contexts) return sizes;
  const size_t rows = dataset.table.rows() + window.lead() * dataset.series.size();
  if (rows * (1 + dataset.covariates.size()) > max_dataset_values) {
    throw InputError(
        "{} series with contexts of {} are over the memory limit of {} values; lower --context",
        dataset.series.size(), window.context, max_dataset_values);
  }
  pad(dataset, window.lead());
  return sizes;
}

}  // namespace headbench
