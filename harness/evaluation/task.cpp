#include "harness/evaluation/task.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/common/errors.hpp"
#include "harness/common/hash.hpp"
#include "harness/statistics/blocks.hpp"

namespace headbench::evaluation {
namespace {

// The mean of term(row) over the training rows where it is finite.
double training_mean(std::span<const host::SeriesRows> group, size_t lag, const auto& term) {
  double sum = 0;
  double count = 0;
  for (const host::SeriesRows& series : group) {
    for (size_t row = series.begin + lag; row < series.validation; ++row) {
      const double value = term(row);
      if (!std::isfinite(value)) continue;
      sum += value;
      count += 1;
    }
  }
  return sum / count;
}

Scaling fit_scaling(const host::Dataset& dataset, std::span<const host::SeriesRows> group) {
  Scaling scaling;
  for (const std::vector<double>& column : dataset.table.columns) {
    const double mean = training_mean(group, 0, [&](size_t row) { return column[row]; });
    const double deviation = std::sqrt(training_mean(
        group, 0, [&](size_t row) { return (column[row] - mean) * (column[row] - mean); }));
    // A constant column's deviation is not zero but the rounding error of its mean.
    const bool varies = deviation > 1e-10 * std::abs(mean);
    scaling.columns.push_back({std::isfinite(mean) ? mean : 0, varies ? deviation : 1});
  }
  const std::vector<double>& values = dataset.table.columns[0];
  const size_t lag = std::max<size_t>(dataset.season, 1);
  scaling.naive_error = training_mean(
      group, lag, [&](size_t row) { return std::abs(values[row] - values[row - lag]); });
  return scaling;
}

// A missing covariate becomes its training mean.
float scaled(const Scaling& scaling, size_t column, double value) {
  return column > 0 && !std::isfinite(value) ? 0 : scaling.columns[column].apply(value);
}

}  // namespace

Task::Task(const std::string& name, host::Dataset dataset, const Sizes& sizes, Purpose purpose)
    : dataset_(std::move(dataset)), sizes_(sizes), purpose_(purpose) {
  sizes_.window.gap = dataset_.calendar.gap;
  for (const auto& [split, word] : named_splits) {
    if (split == Split::test && purpose == Purpose::forecast) continue;
    size_t count = 0;
    windows_with_gaps_ +=
        for_each_window(dataset_, sizes_.window, split, [&](size_t, size_t) { ++count; });
    if (count > 0) continue;
    throw InputError(
        "{}: too little data: of its {} rows, the {} part has no unbroken horizon of {} after a "
        "context of {}; lower --context or --horizon, or give more data",
        name, dataset_.table.rows(), word, sizes.window.horizon, sizes.window.context);
  }
  fit_scalings();
  validation_ = choose_contexts(Split::validation);
  if (purpose == Purpose::benchmark) {
    test_ = choose_contexts(Split::test);
    return;
  }
  for (const host::SeriesRows& series : dataset_.series) {
    test_.starts.push_back(series.end - sizes_.window.length());
  }
  test_.scalings = series_scalings_;
}

// A series that is split by time has a scale of its own. Those that lie wholly in one split, as a
// simulator's do, share the scale of all training rows.
void Task::fit_scalings() {
  scalings_.push_back(fit_scaling(dataset_, dataset_.series));
  for (const host::SeriesRows& series : dataset_.series) {
    const bool has_own = series.validation >= series.begin + 2 && series.validation < series.end;
    series_scalings_.push_back(has_own ? scalings_.size() : 0);
    if (has_own) scalings_.push_back(fit_scaling(dataset_, {&series, 1}));
  }
}

ContextSet Task::choose_contexts(Split split) const {
  ContextSet set;
  const auto count_windows = [&](bool on_stride) {
    for_each_window(
        dataset_, sizes_.window, split, [&](size_t, size_t) { ++set.available; }, on_stride);
    return set.available;
  };
  // A validation period may be too short to hold a window on the stride.
  const bool on_stride = count_windows(true) > 0;
  if (!on_stride) count_windows(false);
  const size_t count = std::min(set.available, sizes_.contexts);
  // By time within the split, so that a block holds the same days of all series.
  struct Choice {
    size_t time, series, start;
  };
  std::vector<Choice> chosen;
  size_t seen = 0;
  size_t latest = 0;
  const auto consider = [&](size_t start, size_t series) {
    if (seen++ != (2 * chosen.size() + 1) * set.available / (2 * count)) return;
    const host::SeriesRows& rows = dataset_.series[series];
    const size_t begin = split == Split::test ? rows.test : rows.validation;
    const size_t time =
        start + sizes_.window.lead() - std::max(begin, rows.begin + sizes_.window.lead());
    chosen.push_back({time, series, start});
    latest = std::max(latest, time);
  };
  for_each_window(dataset_, sizes_.window, split, consider, on_stride);
  std::ranges::stable_sort(chosen, {}, &Choice::time);
  for (const Choice& choice : chosen) {
    set.starts.push_back(choice.start);
    set.scalings.push_back(series_scalings_[choice.series]);
  }
  const double horizons = static_cast<double>(latest) / static_cast<double>(sizes_.window.horizon);
  set.dof =
      latest == 0 ? statistics::block_count(count) - 1 : statistics::dependent_dof(count, horizons);
  return set;
}

host::Fit Task::training(uint64_t seed) const {
  host::Fit fit{.table{.past_count = dataset_.table.past_count, .clock = dataset_.table.clock},
                .size = sizes_.window,
                .season = dataset_.season,
                .seed = seed,
                .week = dataset_.calendar.week,
                .covariates = dataset_.covariates};
  for (size_t column = 0; column < dataset_.table.columns.size(); ++column) {
    std::vector<float>& values = fit.table.columns.emplace_back(dataset_.table.rows(), NAN);
    for (size_t series = 0; series < dataset_.series.size(); ++series) {
      const Scaling& scaling = scalings_[series_scalings_[series]];
      for (size_t row = dataset_.series[series].begin; row < dataset_.series[series].test; ++row) {
        values[row] = scaled(scaling, column, dataset_.table.columns[column][row]);
      }
    }
  }
  const auto collect = [&](Split split, std::vector<uint64_t>& starts) {
    for_each_window(dataset_, sizes_.window, split,
                    [&](size_t start, size_t) { starts.push_back(start); });
  };
  collect(Split::train, fit.train);
  collect(Split::validation, fit.validation);
  if (purpose_ == Purpose::forecast) collect(Split::before_test, fit.all);
  return fit;
}

template <class Value>
host::Contexts<Value> Task::gather(const Chunk& chunk, const auto& convert) const {
  const host::Table<double>& table = dataset_.table;
  const host::WindowSize size = sizes_.window;
  host::Contexts<Value> contexts{{.past_count = table.past_count}, size, chunk.first};
  for (size_t column = 0; column < table.columns.size(); ++column) {
    auto& values = contexts.table.columns.emplace_back(chunk.count * size.length(), NAN);
    const size_t visible = column > table.past_count ? size.length() : size.context;
    for (size_t i = 0; i < chunk.count; ++i) {
      const double* source = &table.columns[column][chunk.set.starts[chunk.first + i]];
      for (size_t row = 0; row < visible; ++row) {
        values[i * size.length() + row] =
            convert(scaling(chunk.set, chunk.first + i), column, source[row]);
      }
    }
  }
  for (size_t i = 0; i < chunk.count && !table.clock.empty(); ++i) {
    std::copy_n(&table.clock[chunk.set.starts[chunk.first + i]], size.length(),
                std::back_inserter(contexts.table.clock));
  }
  return contexts;
}

host::Contexts<double> Task::raw_contexts(const Chunk& chunk) const {
  return gather<double>(chunk, [](const Scaling&, size_t, double value) { return value; });
}

host::Contexts<float> Task::scaled_contexts(const Chunk& chunk) const {
  return gather<float>(chunk, scaled);
}

std::vector<float> Task::scaled_future(const ContextSet& set, size_t context) const {
  const double* values = &dataset_.table.columns[0][set.starts[context] + sizes_.window.lead()];
  std::vector<float> future(sizes_.window.horizon);
  for (size_t step = 0; step < future.size(); ++step) {
    future[step] = scaled(scaling(set, context), 0, values[step]);
  }
  return future;
}

uint64_t Task::hash_of_rows() const {
  uint64_t hash = hash_of(dataset_.series);
  for (const auto& column : dataset_.table.columns) hash = hash_of(column, hash);
  return dataset_.table.clock.empty() ? hash : hash_of(dataset_.table.clock, hash);
}

}  // namespace headbench::evaluation
