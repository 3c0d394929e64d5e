#include "harness/metrics/metric.hpp"

#include "harness/metrics/formulas/bias.hpp"
#include "harness/metrics/formulas/calibration_error.hpp"
#include "harness/metrics/formulas/crps.hpp"
#include "harness/metrics/formulas/energy.hpp"
#include "harness/metrics/formulas/excess_crps.hpp"
#include "harness/metrics/formulas/intervals.hpp"
#include "harness/metrics/formulas/mae.hpp"
#include "harness/metrics/formulas/mase.hpp"
#include "harness/metrics/formulas/modes.hpp"
#include "harness/metrics/formulas/mse.hpp"
#include "harness/metrics/formulas/nll.hpp"
#include "harness/metrics/formulas/sample_errors.hpp"
#include "harness/metrics/formulas/share.hpp"
#include "harness/metrics/formulas/spread_ratio.hpp"
#include "harness/metrics/formulas/sql.hpp"
#include "harness/metrics/formulas/stray_mass.hpp"
#include "harness/metrics/formulas/tails.hpp"
#include "harness/metrics/formulas/variogram.hpp"
#include "harness/metrics/formulas/wasserstein.hpp"
#include "harness/metrics/formulas/wild_mass.hpp"
#include "harness/metrics/formulas/wql.hpp"

namespace headbench::metrics {

std::vector<Metric> all_metrics(size_t horizon, const std::vector<Region>& regions,
                                bool has_truth) {
  using enum Needs;
  std::vector<Metric> metrics{
      {"excess_crps", lower, 1, truth, mean_of(excess_crps)},
      {"crps", lower, 1, observed, mean_of(crps)},
      {"wasserstein", lower, 1, truth, mean_of(wasserstein)},
      {"stray_mass", like_truth, 1, truth, stray_mass()},
      {"missed_mass", like_truth, 1, truth, mean_of(missed_mass)},
      {"spread_ratio", closest_to(1), 1, truth, spread_ratio()},
      {"tail_error", lower, 1, truth, tail_error()},
      {"lower_tail", closest_to(tail_level), 1, truth, mean_of(lower_tail)},
      {"upper_tail", closest_to(tail_level), 1, truth, mean_of(upper_tail)},
      {"modes", like_truth, 1, observed, mean_of(modes)},
      {"excess_variogram", lower, 1, truth, excess_variogram(horizon)},
      {"mse", lower, 1, observed, mean_of(mse)},
      {"mae", lower, 1, observed, mean_of(mae, std::vector{0.5})},
      {"sample_mse", never_ranks, 1, observed, mean_of(sample_mse)},
      {"sample_mae", never_ranks, 1, observed, mean_of(sample_mae)},
      {"bias", closest_to(0), 1, observed, mean_of(bias)},
      {"mase", lower, has_truth ? 1 : 2, observed, mase()},
      {"wql", lower, 1, observed, wql()},
      {"sql", lower, 1, observed, sql()},
      {"coverage_50", closest_to(0.5), 1, observed, coverage(0.5)},
      {"coverage_90", closest_to(0.9), 1, observed, coverage(0.9)},
      {"width_50", like_truth, 1, observed, width(0.5)},
      {"width_90", like_truth, 1, observed, width(0.9)},
      {"calibration_error", lower, 1, observed, calibration_error()},
      {"energy", lower, 1, observed, energy()},
      {"variogram", lower, 1, observed, variogram()},
      {"wild_mass", never_ranks, 1, observed, wild_mass()},
      {"nll", lower, 1, density, nll()},
  };
  for (const auto& [name, from, to] : regions) {
    metrics.push_back({"share_" + name, like_truth, 1, observed, share(from, to)});
  }
  return metrics;
}

}  // namespace headbench::metrics
