// Between the data's units and the float32 values that heads see.
#pragma once

#include <array>

#include "harness/model/dataset.hpp"

namespace headbench {

// Of a group of series, from their training rows.
struct Scaling {
  Scale target;
  std::vector<Scale> covariates;
  double naive_error;      // the mean absolute change over a season, or over a step without one
  double lowest, highest;  // of the target in all splits, and so for scoring alone
};

// Those that a saved model was trained with.
struct KnownScalings {
  Scaling pooled;
  std::map<std::string, Scaling> by_series;  // by series_name
};

// Empty for a lone series without a name.
std::string series_name(const Dataset& dataset, size_t series);

Scaling fit_scaling(const Dataset& dataset, std::span<const SeriesRows> group);

// Gives each column of a series its `known` scale, unless that no longer suits it. Adds the others
// to `rescaled`, in words. `own` is empty for a series that is too short for a scale.
void keep_known_scales(const KnownScalings& known, const Dataset& dataset, size_t series,
                       std::optional<Scaling>& own, std::vector<std::string>& rescaled);

// Throws InputError for a value that float32 cannot hold beside the others of its group.
void check_precision(const std::string& name, const Dataset& dataset,
                     std::span<const SeriesRows> group, const Scaling& scaling);

// For each window, the mean absolute change over a season in all of its series up to the end of its
// context, as GluonTS and fev scale their scores.
std::vector<double> naive_errors_before(const Dataset& dataset, std::span<const uint64_t> starts,
                                        std::span<const uint32_t> series, size_t context);

// Of all series before the test: an extreme that holds a hundredth of the values, or else zero.
Bounds find_bounds(const Dataset& dataset);

// The rows of the lowest and the highest value from `begin` on, or `end` twice if all are missing.
std::array<size_t, 2> extreme_rows(std::span<const double> column, size_t begin, size_t end);

}  // namespace headbench
