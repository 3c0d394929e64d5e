#pragma once

#include <vector>

namespace headbench::statistics {

// The chance of any false finding that one table or one diagnosis allows itself.
inline constexpr double significance = 0.05;

// Holm's (1979) adjusted p-values, which hold that level under any dependence between the tests.
std::vector<double> holm(const std::vector<double>& p_values);

}  // namespace headbench::statistics
