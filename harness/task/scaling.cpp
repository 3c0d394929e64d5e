#include "harness/task/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "harness/common/errors.hpp"

namespace headbench {
namespace {

// The mean of term(row) over the training rows where it is finite.
double training_mean(std::span<const SeriesRows> group, size_t lag, const auto& term) {
  double sum = 0;
  double count = 0;
  for (const SeriesRows& series : group) {
    for (size_t row = series.begin + lag; row < series.validation; ++row) {
      const double value = term(row);
      if (!std::isfinite(value)) continue;
      sum += value;
      count += 1;
    }
  }
  return sum / count;
}

Scale fit_scale(const std::vector<double>& column, std::span<const SeriesRows> group) {
  const double mean = training_mean(group, 0, [&](size_t row) { return column[row]; });
  const double deviation = std::sqrt(training_mean(
      group, 0, [&](size_t row) { return (column[row] - mean) * (column[row] - mean); }));
  // A constant column's deviation is not zero but the rounding error of its mean.
  const bool varies = deviation > 1e-10 * std::abs(mean);
  return {std::isfinite(mean) ? mean : 0, varies ? deviation : 1};
}

// A scaled value must leave room for sums of its square. And one that pulls the mean far enough
// away leaves the others too few digits to differ in.
bool fits_float(std::span<const double> column, std::span<const SeriesRows> group, Scale scale) {
  constexpr double most_deviations = 1e15;
  size_t changes = 0, lost = 0;
  for (const SeriesRows& series : group) {
    for (size_t row = series.begin; row < series.end; ++row) {
      const double value = column[row], distance = std::abs(value - scale.mean);
      if (std::isfinite(value) && distance > most_deviations * scale.deviation) return false;
      const double change = row > series.begin ? std::abs(value - column[row - 1]) : 0;
      if (!(change > 1e-12 * std::abs(value))) continue;
      ++changes;
      lost += change < std::numeric_limits<float>::epsilon() * distance ? 1 : 0;
    }
  }
  return lost < 10 || 4 * lost < 3 * changes;
}

// The row that lies farthest from the median, with its series.
std::pair<size_t, const SeriesRows*> farthest_row(std::span<const double> column,
                                                  std::span<const SeriesRows> group) {
  std::vector<double> values;
  for (const SeriesRows& series : group) {
    std::copy_if(&column[series.begin], column.data() + series.end, std::back_inserter(values),
                 [](double value) { return std::isfinite(value); });
  }
  const auto median = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, median);
  std::pair<size_t, const SeriesRows*> farthest;
  double distance = -1;
  for (const SeriesRows& series : group) {
    for (const size_t row : extreme_rows(column, series.begin, series.end)) {
      if (row == series.end || std::abs(column[row] - *median) <= distance) continue;
      distance = std::abs(column[row] - *median);
      farthest = {row, &series};
    }
  }
  return farthest;
}

constexpr double far_off = 10;

// A series that has grown a hundredfold, or is another one under the old name, needs a new scale.
bool is_near(Scale now, Scale before) {
  const bool is_constant = now.deviation == 1;  // as from fit_scale
  return (is_constant ||
          std::abs(std::log(now.deviation / before.deviation)) < std::log(far_off)) &&
         std::abs(now.mean - before.mean) < far_off * before.deviation;
}

// A covariate's spread says little: in a few rows it may be still, or have its one rare event.
bool is_mostly_far(const std::vector<double>& column, const SeriesRows& series, Scale before) {
  return training_mean({&series, 1}, 0, [&](size_t row) {
           const double distance = std::abs(before.apply(column[row]));
           return std::isnan(distance) ? NAN : distance > far_off ? 1.0 : 0.0;
         }) > 0.5;
}

}  // namespace

std::string series_name(const Dataset& dataset, size_t series) {
  if (dataset.names.contains(series)) return dataset.names.at(series);
  return dataset.series.size() > 1 ? std::to_string(series + 1) : "";
}

Scaling fit_scaling(const Dataset& dataset, std::span<const SeriesRows> group) {
  const std::vector<double>& values = dataset.table.target;
  Scaling scaling{fit_scale(values, group)};
  for (const auto& column : dataset.table.covariates)
    scaling.covariates.push_back(fit_scale(column, group));
  const size_t lag = std::max<size_t>(dataset.calendar.season, 1);
  scaling.naive_error = training_mean(
      group, lag, [&](size_t row) { return std::abs(values[row] - values[row - lag]); });
  scaling.lowest = HUGE_VAL;
  scaling.highest = -HUGE_VAL;
  for (const SeriesRows& series : group) {
    const auto [lowest, highest] = extreme_rows(values, series.begin, series.end);
    if (lowest == series.end) continue;
    scaling.lowest = std::min(scaling.lowest, values[lowest]);
    scaling.highest = std::max(scaling.highest, values[highest]);
  }
  return scaling;
}

void keep_known_scales(const KnownScalings& known, const Dataset& dataset, size_t series,
                       std::optional<Scaling>& own, std::vector<std::string>& rescaled) {
  const std::string name = series_name(dataset, series);
  const std::string subject = name.empty() ? "the series" : fmt::format("series '{}'", name);
  const auto found = known.by_series.find(name);
  if (found == known.by_series.end()) return rescaled.push_back(subject + " is new");
  const Scaling& before = found->second;
  if (!own) {
    own = before;
    return;
  }
  if (is_near(own->target, before.target)) {
    own->target = before.target;
  } else {
    rescaled.push_back(subject + " is ten times off in level or spread");
  }
  for (size_t i = 0; i < before.covariates.size(); ++i) {
    if (is_mostly_far(dataset.table.covariates[i], dataset.series[series], before.covariates[i])) {
      rescaled.push_back(
          fmt::format("'{}' of {} is far from what it was", dataset.covariates[i], subject));
    } else {
      own->covariates[i] = before.covariates[i];
    }
  }
}

void check_precision(const std::string& name, const Dataset& dataset,
                     std::span<const SeriesRows> group, const Scaling& scaling) {
  const auto check = [&](std::span<const double> column, Scale scale, const std::string& what) {
    if (fits_float(column, group, scale)) return;
    const auto [row, series] = farthest_row(column, group);
    const auto line = dataset.lines.find(row);
    const auto number = std::ranges::find(dataset.series, series->begin, &SeriesRows::begin) -
                        dataset.series.begin();
    throw InputError(
        "{}: {}: {} {:g} is too far from the others for float32, in which heads work; if it stands "
        "for a missing value, leave it empty",
        name,
        line == dataset.lines.end()
            ? fmt::format("series {}, row {}", number + 1, row - series->begin + 1)
            : fmt::format("line {}", line->second),
        what, column[row]);
  };
  check(dataset.table.target, scaling.target, "the value");
  for (size_t i = 0; i < scaling.covariates.size(); ++i)
    check(dataset.table.covariates[i], scaling.covariates[i], dataset.covariates[i] + "'s value");
}

std::vector<double> naive_errors_before(const Dataset& dataset, std::span<const uint64_t> starts,
                                        std::span<const uint32_t> series, size_t context) {
  const std::vector<double>& values = dataset.table.target;
  const size_t lag = std::max<size_t>(dataset.calendar.season, 1);
  std::vector<size_t> order(starts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t window) { return starts[window]; });
  std::vector<double> errors(starts.size());
  double sum = 0, count = 0;
  size_t row = 0, current = SIZE_MAX;
  for (const size_t window : order) {
    if (std::exchange(current, series[window]) != series[window]) {
      sum = count = 0;
      row = dataset.series[current].begin + lag;
    }
    for (; row < starts[window] + context; ++row) {
      const double change = std::abs(values[row] - values[row - lag]);
      if (!std::isfinite(change)) continue;
      sum += change;
      count += 1;
    }
    errors[window] = sum / count;
  }
  return errors;
}

Bounds find_bounds(const Dataset& dataset) {
  // The lower bound of the values times `sign`.
  const auto bound_below = [&](double sign) {
    double lowest = HUGE_VAL;
    size_t ties = 0, count = 0;
    for (const SeriesRows& series : dataset.series) {
      for (size_t row = series.begin; row < series.test; ++row) {
        const double value = sign * dataset.table.target[row];
        count += std::isfinite(value) ? 1 : 0;
        ties = value < lowest ? 1 : ties + (value == lowest ? 1 : 0);
        lowest = std::min(lowest, value);
      }
    }
    const bool recurs = ties >= 10 && 100 * ties >= count && ties < count;
    return recurs ? lowest : lowest > 0 || (lowest == 0 && sign > 0) ? 0 : -HUGE_VAL;
  };
  return {bound_below(1), -bound_below(-1)};
}

std::array<size_t, 2> extreme_rows(std::span<const double> column, size_t begin, size_t end) {
  size_t lowest = end, highest = end;
  for (size_t row = begin; row < end; ++row) {
    if (!std::isfinite(column[row])) continue;
    if (lowest == end || column[row] < column[lowest]) lowest = row;
    if (highest == end || column[row] > column[highest]) highest = row;
  }
  return {lowest, highest};
}

}  // namespace headbench
