#include "harness/metrics/registry.hpp"

#include "harness/metrics/formulas/crps.hpp"
#include "harness/metrics/formulas/excess_crps.hpp"
#include "harness/metrics/formulas/mse.hpp"
#include "harness/metrics/formulas/share.hpp"
#include "harness/metrics/formulas/wasserstein.hpp"

namespace headbench::metrics {

std::vector<Metric> all_metrics(size_t /*horizon*/, const std::vector<host::Region>& regions) {
  using enum Needs;
  std::vector<Metric> metrics{
      {"excess_crps", lower, 1, truth, mean_of(excess_crps)},
      {"crps", lower, 1, observed, mean_of(crps)},
      {"wasserstein", lower, 1, truth, mean_of(wasserstein)},
      {"mse", lower, 1, observed, mean_of(mse)},
  };
  for (const auto& [name, from, to] : regions) {
    metrics.push_back({"share_" + name, like_truth, 1, observed, share(from, to)});
  }
  return metrics;
}

}  // namespace headbench::metrics
