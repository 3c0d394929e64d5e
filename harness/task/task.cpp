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

// Doubles stay in the data's units, and floats are scaled.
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
      table.covariates[i][rows.to + row] = is_raw ? value : scaling.covariates[i].apply(value);
    }
  }
}

void fill_rows(RowCopy rows, size_t season, Table<float>& table) {
  fill_missing(std::span(table.target).subspan(rows.to, rows.seen), season, 0.0F);
  for (size_t i = 0; i < table.covariates.size(); ++i) {
    fill_missing(std::span(table.covariates[i])
                     .subspan(rows.to, i < table.past_count ? rows.seen : rows.known),
                 season, 0.0F);
  }
}

uint64_t hash_rows(const Dataset& dataset) {
  uint64_t hash = hash_of(dataset.table.target, hash_of(dataset.series));
  for (const auto& column : dataset.table.covariates) hash = hash_of(column, hash);
  return dataset.table.clock.empty() ? hash : hash_of(dataset.table.clock, hash);
}

}  // namespace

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

Task::Task(const std::string& name, Dataset dataset, const Sizes& sizes, Purpose purpose,
           const KnownScalings* known)
    : hash_of_rows_(hash_rows(dataset)),
      dataset_(std::move(dataset)),
      sizes_(prepare(dataset_, sizes)),
      purpose_(purpose) {
  if (!known) require_windows(name);
  fit_scalings(name, known);
  if (purpose == Purpose::benchmark) {
    test_ = contexts_of(Split::test, sizes.spreads_contexts);
    validation_ = contexts_of(Split::validation, test_.is_spread);
    return;
  }

  for (const SeriesRows& series : dataset_.series) {
    test_.starts.push_back(series.end - sizes_.window.length());
  }
  test_.scalings = series_scalings_;
}

void Task::require_windows(const std::string& name) {
  size_t rows = 0;
  for (const SeriesRows& series : dataset_.series) rows += series.end - series.begin;
  for (const auto& [split, word] : named_splits) {
    if (split == Split::test && purpose_ == Purpose::forecast) continue;
    size_t count = 0;
    const size_t left_out =
        for_each_window(dataset_, sizes_.window, split, [&](size_t, size_t) { ++count; });
    if (split == Split::test) windows_with_gaps_ = left_out;
    if (count > 0) continue;
    if (left_out > 0) {
      throw InputError(
          "{}: too little data: values are missing throughout each of the {} part's {} windows; "
          "delete empty last rows, or move the split",
          name, word, left_out);
    }
    throw InputError(
        "{}: too little data: of its {} rows, the {} part has no horizon of {} after a "
        "context of {}; lower --horizon or --context, or give more data",
        name, rows, word, sizes_.window.horizon, sizes_.window.context);
  }
}

// A series that is split by time has a scale of its own. Those that lie wholly in one split, as a
// simulator's do, share the scale of all training rows.
void Task::fit_scalings(const std::string& name, const KnownScalings* known) {
  scalings_.push_back(known ? known->pooled : fit_scaling(dataset_, dataset_.series));
  std::vector<SeriesRows> sharing;
  for (size_t number = 0; const SeriesRows& series : dataset_.series) {
    std::optional<Scaling> own;
    if (series.validation >= series.begin + 2 && series.validation < series.end)
      own = fit_scaling(dataset_, {&series, 1});
    if (known) keep_known_scales(*known, dataset_, number++, own, rescaled_);
    series_scalings_.push_back(own ? scalings_.size() : 0);
    if (own) {
      check_precision(name, dataset_, {&series, 1}, scalings_.emplace_back(*own));
    } else {
      sharing.push_back(series);
    }
  }
  check_precision(name, dataset_, sharing, scalings_[0]);
}

KnownScalings Task::known_scalings() const {
  KnownScalings known{scalings_[0]};
  for (size_t series = 0; series < series_scalings_.size(); ++series)
    known.by_series[series_name(dataset_, series)] = scalings_[series_scalings_[series]];
  return known;
}

uint64_t Task::hash_of_training(Missing missing) const {
  const Training& all = *training(missing);
  // A simulator's test series follow the others, and are blank.
  size_t series = dataset_.series.size();
  while (series > 1 && dataset_.series[series - 1].test == dataset_.series[series - 1].begin)
    --series;
  const size_t rows = dataset_.series[series - 1].test;
  const auto start = [](const auto& values, size_t count) {
    return std::span(values).first(std::min(count, values.size()));
  };
  uint64_t hash = 0;
  const auto add = [&](const auto&... parts) { ((hash = hash_of(parts, hash)), ...); };
  add(std::array{all.size.context, all.size.horizon, all.size.gap, all.calendar.season,
                 all.calendar.week, all.table.past_count},
      std::array{all.bounds.lower, all.bounds.upper}, all.train, all.validation, all.all,
      start(all.table.target, rows), start(all.table.clock, rows), start(all.scales.starts, series),
      start(all.scales.means, series), start(all.scales.deviations, series));
  for (const std::vector<float>& column : all.table.covariates) add(start(column, rows));
  return hash;
}

ContextSet Task::contexts_of(Split split, bool may_spread) const {
  ContextSet set = choose_contexts(dataset_, sizes_, split, may_spread);
  for (const uint32_t series : set.series) set.scalings.push_back(series_scalings_[series]);
  if (dataset_.has_truth) {
    // Its test series have no history.
    for (const uint32_t scaling : set.scalings)
      set.naive_errors.push_back(scalings_[scaling].naive_error);
  } else {
    set.naive_errors = naive_errors_before(dataset_, set.starts, set.series, sizes_.window.context);
  }
  return set;
}

std::shared_ptr<const Training> Task::training(Missing missing) const {
  const auto kind = static_cast<size_t>(missing);
  std::call_once(training_made_.at(kind),
                 [&] { trainings_.at(kind) = std::make_shared<Training>(make_training(missing)); });
  return trainings_.at(kind);
}

Training Task::make_training(Missing missing) const {
  Training training{blank_like<float>(dataset_.table, dataset_.table.rows()), sizes_.window,
                    dataset_.calendar};
  training.table.clock = dataset_.table.clock;
  training.bounds = find_bounds(dataset_);
  for (size_t series = 0; series < dataset_.series.size(); ++series) {
    const SeriesRows& own = dataset_.series[series];
    const size_t begin = own.begin - (dataset_.is_padded ? sizes_.window.lead() : 0);
    const Scaling& scaling = scalings_[series_scalings_[series]];
    const RowCopy rows{begin, begin, own.test - begin, own.test - begin};
    copy_rows(dataset_.table, scaling, rows, training.table);
    if (missing == Missing::filled) fill_rows(rows, dataset_.calendar.season, training.table);
    training.scales.add(begin, scaling.target);
  }
  const auto collect = [&](Split split, std::vector<uint64_t>& starts) {
    for_each_window(dataset_, sizes_.window, split,
                    [&](size_t start, size_t) { starts.push_back(start); });
    if (missing == Missing::filled)
      starts = best_observed(starts, dataset_.table.target, sizes_.window);
  };
  collect(Split::train, training.train);
  collect(Split::validation, training.validation);
  if (trains_on_all()) collect(Split::before_test, training.all);
  return training;
}

template <class Value>
Contexts<Value> Task::gather(const Chunk& chunk) const {
  const Table<double>& source = dataset_.table;
  const WindowSize size = sizes_.window;
  Table<Value> table = blank_like<Value>(source, chunk.count * size.length());
  SeriesScales scales;
  for (size_t i = 0; i < chunk.count; ++i) {
    const size_t start = chunk.set.starts[chunk.first + i];
    copy_rows(source, scaling(chunk.set, chunk.first + i),
              {start, i * size.length(), size.context, size.length()}, table);
    scales.add(i * size.length(), scaling(chunk.set, chunk.first + i).target);
    if (!source.clock.empty())
      std::copy_n(&source.clock[start], size.length(), std::back_inserter(table.clock));
  }
  return {std::move(table), size, chunk.first, std::move(scales)};
}

Contexts<double> Task::raw_contexts(const Chunk& chunk) const { return gather<double>(chunk); }

Contexts<float> Task::scaled_contexts(const Chunk& chunk, Missing missing) const {
  Contexts<float> contexts = gather<float>(chunk);
  if (missing == Missing::kept) return contexts;
  for (const size_t start : contexts.scales.starts)
    fill_rows({start, start, contexts.size.context, contexts.size.length()},
              dataset_.calendar.season, contexts.table);
  return contexts;
}

std::vector<float> Task::scaled_future(const ContextSet& set, size_t context) const {
  const double* values = &dataset_.table.target[set.starts[context] + sizes_.window.lead()];
  std::vector<float> future(sizes_.window.horizon);
  for (size_t step = 0; step < future.size(); ++step) {
    future[step] = scaling(set, context).target.apply(values[step]);
  }
  return future;
}

}  // namespace headbench
