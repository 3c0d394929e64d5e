#pragma once

#include "harness/metrics/formulas/mase.hpp"
#include "harness/metrics/formulas/wql.hpp"

namespace headbench::metrics {

// fev's scaled quantile loss.
inline Formula sql() { return scaled(decile_loss, {deciles.begin(), deciles.end()}); }

}  // namespace headbench::metrics
