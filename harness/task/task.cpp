#include "harness/task/task.hpp"

#include "harness/common/errors.hpp"
#include "harness/common/hash.hpp"
#include "harness/common/text.hpp"

namespace headbench {
namespace {

template <class Value>
Table<Value> blank_like(const Table<double>& table, size_t rows) {
  const std::vector<Value> blank(rows, NAN);
  return {blank, {table.covariates.size(), blank}, table.past_count};
}

// Rows to copy: `seen` of every column, and `known` of those known ahead.
struct RowCopy {
  size_t from, to, seen, known;
};

// Doubles stay in the data's units. Floats are scaled, and a missing covariate becomes its mean.
template <class Value>
void copy_rows(const Table<double>& source, const Scaling& scaling, RowCopy rows,
               Table<Value>& table) {
  constexpr bool is_raw = std::is_same_v<Value, double>;
  for (size_t row = 0; row < rows.seen; ++row) {
    const double value = source.target[rows.from + row];
    table.target[rows.to + row] = is_raw ? value : scaling.target.apply(value);
  }
  for (size_t i = 0; i < source.covariates.size(); ++i) {
    for (size_t row = 0; row < (i < source.past_count ? rows.seen : rows.known); ++row) {
      const double value = source.covariates[i][rows.from + row];
      table.covariates[i][rows.to + row] = is_raw ? value
                                           : std::isfinite(value)
                                               ? scaling.covariates[i].apply(value)
                                               : 0;
    }
  }
}

}  // namespace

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

std::vector<Chunk> chunks_of(const ContextSet& set, size_t values_per_context) {
  // Eight contexts keep the threads busy, unless they would take too much memory.
  const size_t fewest = std::clamp<size_t>((1 << 23) / values_per_context, 1, 8);
  const size_t step = std::clamp<size_t>((1 << 19) / values_per_context, fewest, 128);
  std::vector<Chunk> chunks;
  for (size_t first = 0; first < set.count(); first += step)
    chunks.push_back({set, first, std::min(step, set.count() - first)});
  return chunks;
}

Task::Task(const std::string& name, Dataset dataset, const Sizes& sizes, Purpose purpose)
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
  fit_scalings(name);
  if (purpose == Purpose::benchmark) {
    test_ = contexts_of(Split::test, sizes.spreads_contexts);
    validation_ = contexts_of(Split::validation, test_.is_spread);
    return;
  }
  validation_ = contexts_of(Split::validation, true);
  for (const SeriesRows& series : dataset_.series) {
    test_.starts.push_back(series.end - sizes_.window.length());
  }
  test_.scalings = series_scalings_;
}

// A series that is split by time has a scale of its own. Those that lie wholly in one split, as a
// simulator's do, share the scale of all training rows.
void Task::fit_scalings(const std::string& name) {
  scalings_.push_back(fit_scaling(dataset_, dataset_.series));
  std::vector<SeriesRows> sharing;
  for (const SeriesRows& series : dataset_.series) {
    const bool has_own = series.validation >= series.begin + 2 && series.validation < series.end;
    series_scalings_.push_back(has_own ? scalings_.size() : 0);
    if (has_own) {
      scalings_.push_back(fit_scaling(dataset_, {&series, 1}));
      check_precision(name, dataset_, {&series, 1}, scalings_.back());
    } else {
      sharing.push_back(series);
    }
  }
  check_precision(name, dataset_, sharing, scalings_[0]);
}

ContextSet Task::contexts_of(Split split, bool may_spread) const {
  ContextSet set = choose_contexts(dataset_, sizes_, split, may_spread);
  for (const uint32_t series : set.series) set.scalings.push_back(series_scalings_[series]);
  return set;
}

std::shared_ptr<const Training> Task::training() const {
  std::call_once(training_made_, [&] { training_ = std::make_shared<Training>(make_training()); });
  return training_;
}

Training Task::make_training() const {
  Training training{blank_like<float>(dataset_.table, dataset_.table.rows()), sizes_.window,
                    dataset_.calendar};
  training.table.clock = dataset_.table.clock;
  for (size_t series = 0; series < dataset_.series.size(); ++series) {
    const auto [begin, end] = rows_of(dataset_.series[series], Split::before_test);
    copy_rows(dataset_.table, scalings_[series_scalings_[series]],
              {begin, begin, end - begin, end - begin}, training.table);
  }
  const auto collect = [&](Split split, std::vector<uint64_t>& starts) {
    for_each_window(dataset_, sizes_.window, split,
                    [&](size_t start, size_t) { starts.push_back(start); });
  };
  collect(Split::train, training.train);
  collect(Split::validation, training.validation);
  if (purpose_ == Purpose::forecast) collect(Split::before_test, training.all);
  return training;
}

template <class Value>
Contexts<Value> Task::gather(const Chunk& chunk) const {
  const Table<double>& source = dataset_.table;
  const WindowSize size = sizes_.window;
  Table<Value> table = blank_like<Value>(source, chunk.count * size.length());
  for (size_t i = 0; i < chunk.count; ++i) {
    const size_t start = chunk.set.starts[chunk.first + i];
    copy_rows(source, scaling(chunk.set, chunk.first + i),
              {start, i * size.length(), size.context, size.length()}, table);
    if (!source.clock.empty())
      std::copy_n(&source.clock[start], size.length(), std::back_inserter(table.clock));
  }
  return {std::move(table), size, chunk.first};
}

Contexts<double> Task::raw_contexts(const Chunk& chunk) const { return gather<double>(chunk); }

Contexts<float> Task::scaled_contexts(const Chunk& chunk) const { return gather<float>(chunk); }

std::vector<float> Task::scaled_future(const ContextSet& set, size_t context) const {
  const double* values = &dataset_.table.target[set.starts[context] + sizes_.window.lead()];
  std::vector<float> future(sizes_.window.horizon);
  for (size_t step = 0; step < future.size(); ++step) {
    future[step] = scaling(set, context).target.apply(values[step]);
  }
  return future;
}

uint64_t Task::hash_of_rows() const {
  uint64_t hash = hash_of(dataset_.table.target, hash_of(dataset_.series));
  for (const auto& column : dataset_.table.covariates) hash = hash_of(column, hash);
  return dataset_.table.clock.empty() ? hash : hash_of(dataset_.table.clock, hash);
}

}  // namespace headbench
