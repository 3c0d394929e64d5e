#include <deque>

#include <tbb/parallel_for.h>

#include "harness/model/examples.hpp"
#include "harness/worker/child/plugin_draws.hpp"
#include "harness/worker/child/service.hpp"

namespace headbench::worker {
namespace {

// No exception may pass through the plugin, so the first problem waits here until it returns.
struct Collector {
  Dataset dataset;
  size_t max_values;
  size_t forecast_rows;  // at the end of each series
  size_t past_rows;      // that figures show before a test window
  std::string problem;

  void add_series(const hb_series* theirs) {
    const hb_series series = read_by_size(theirs);
    Table<double>& table = dataset.table;
    if (series.validation_start > series.test_start || series.test_start > series.length) {
      problem = "a series needs validation_start <= test_start <= length";
    } else if ((table.rows() + series.length) * (1 + table.covariates.size()) > max_values) {
      problem = fmt::format("it has more values than the memory limit of {}", max_values);
    }
    if (!problem.empty()) return;
    const size_t begin = table.rows();
    dataset.series.push_back(
        {begin, begin + series.validation_start, begin + series.test_start, begin + series.length});
    table.target.insert(table.target.end(), series.values, series.values + series.length);
    for (size_t i = 0; std::vector<double> & column : table.covariates) {
      const double* source =
          i < table.past_count ? series.past[i] : series.known[i - table.past_count];
      column.insert(column.end(), source, source + series.length);
      ++i;
    }
    if (series.clock) {
      number_rows(begin);
      table.clock.insert(table.clock.end(), series.clock, series.clock + series.length);
    }
    if (series.name) dataset.names[dataset.series.size() - 1] = series.name;
    if (series.time_of) keep_times(*theirs, begin);
    if (series.variable) dataset.variable = series.variable;
    if (series.times) {
      dataset.series_times.resize(dataset.series.size());
      const size_t before_test = std::min(series.test_start, past_rows + dataset.calendar.gap);
      dataset.series_times.back().assign(series.times + series.test_start - before_test,
                                         series.times + series.length);
      dataset.is_dated = series.is_dated;
    }
    if (!series.lines) return;
    keep_lines(table.target, series.lines, begin);
    for (const std::vector<double>& column : table.covariates)
      keep_lines(column, series.lines, begin);
  }

  void keep_lines(const std::vector<double>& column, const uint32_t* lines, size_t begin) {
    for (const size_t row : extreme_rows(column, begin, column.size())) {
      if (row < column.size()) dataset.lines[row] = lines[row - begin];
    }
  }

  // Stands in for the clocks of series that bring none, up to row `end`.
  void number_rows(size_t end) {
    std::vector<uint32_t>& clock = dataset.table.clock;
    auto series = std::ranges::lower_bound(dataset.series, clock.size(), {}, &SeriesRows::begin);
    for (; clock.size() < end; ++series) {
      for (uint32_t row = 0; row < series->end - series->begin; ++row) clock.push_back(row);
    }
  }

  void keep_times(const hb_series& series, size_t begin) {
    const auto keep = [&](size_t row) {
      if (row < series.length) dataset.times[begin + row] = series.time_of(&series, row);
    };
    for (const size_t cut :
         {size_t{0}, series.validation_start, series.test_start, series.length}) {
      keep(cut - 1);
      keep(cut);
    }
    for (size_t back = 1; back <= forecast_rows; ++back) keep(series.length - back);
  }

  void set_calendar(const hb_calendar& calendar) {
    dataset.calendar = {calendar.frequency ? calendar.frequency : "",
                        dataset.calendar.season,
                        calendar.week,
                        calendar.gap,
                        std::max<size_t>(calendar.stride, 1),
                        calendar.windows,
                        calendar.is_anchored};
  }

  void add_covariate(const char* name, bool known_ahead) {
    if (!dataset.series.empty()) problem = "covariates must be declared before any series";
    const size_t position = known_ahead ? dataset.covariates.size() : dataset.table.past_count++;
    dataset.covariates.emplace(dataset.covariates.begin() + static_cast<ptrdiff_t>(position), name);
    dataset.table.covariates.emplace_back();
  }

  void add_region(const Region& region) {
    if (std::ranges::count(dataset.regions, region.name, &Region::name) > 0) {
      problem = fmt::format("two regions are named '{}'", region.name);
    }
    dataset.regions.push_back(region);
  }

  void add_slice(const std::string& name) {
    if (name == all_contexts || std::ranges::count(dataset.slices, name) > 0) {
      problem = fmt::format("the slice name '{}' is taken", name);
    }
    dataset.slices.push_back(name);
  }
};

// An hb_restart, with all that it points to but its output.
class RestartView {
 public:
  RestartView(const DrawTruth& request, size_t context, double* out) {
    const Table<double>& table = request.contexts.table;
    const WindowSize size = request.contexts.size;
    const size_t row = context * size.length();
    for (const std::vector<double>& column : table.covariates) covariates_.push_back(&column[row]);
    window_ = {.size = sizeof(hb_series),
               .length = size.length(),
               .values = &table.target[row],
               .past = covariates_.data(),
               .known = covariates_.data() + table.past_count,
               .clock = table.clock.empty() ? nullptr : &table.clock[row]};
    restart_ = {.size = sizeof(hb_restart),
                .window = &window_,
                .context = size.context,
                .horizon = size.drawn(),
                .index = request.contexts.first_index + context,
                .draws = request.draws,
                .seed = request.seed,
                .out = out};
  }
  RestartView(const RestartView&) = delete;

  const hb_restart* get() const { return &restart_; }

 private:
  std::vector<const double*> covariates_;
  hb_series window_;
  hb_restart restart_;
};

Collector& collector(const hb_sink* sink) { return *static_cast<Collector*>(sink->data); }

}  // namespace

Dataset load_series(Instance& dataset, const Load& request) {
  const WindowSize window = request.sizes.window;
  Collector collected{.max_values = request.max_values,
                      .forecast_rows = request.forecast ? window.horizon : 0,
                      .past_rows = past_to_show(window.horizon)};
  const hb_sink sink{
      .size = sizeof(hb_sink),
      .data = &collected,
      .series = [](const hb_sink* to,
                   const hb_series* series) { collector(to).add_series(series); },
      .covariate = [](const hb_sink* to, const char* name,
                      bool known_ahead) { collector(to).add_covariate(name, known_ahead); },
      .season = [](const hb_sink* to,
                   size_t steps) { collector(to).dataset.calendar.season = steps; },
      .region = [](const hb_sink* to, const char* name, double lower,
                   double upper) { collector(to).add_region({name, lower, upper}); },
      .slice = [](const hb_sink* to, const char* name) { collector(to).add_slice(name); },
      .calendar =
          [](const hb_sink* to, const hb_calendar* calendar) {
            collector(to).set_calendar(read_by_size(calendar));
          }};
  // On real data the host may choose these two only once it has the series.
  const Sizes usual;
  const hb_request sizes{
      sizeof(hb_request),      window.context > 0 ? window.context : usual.window.context,
      window.horizon,          request.sizes.contexts > 0 ? request.sizes.contexts : usual.contexts,
      request.sizes.data_seed, request.max_values,
      request.forecast};
  dataset.require(dataset.library().dataset.load(dataset.self(), &sizes, &sink));
  if (!collected.problem.empty()) throw PluginFailure(Failure::Kind::error, collected.problem);
  if (collected.dataset.calendar.season > 0 || collected.dataset.calendar.stride > 1) {
    collected.number_rows(collected.dataset.table.rows());
  } else {
    collected.dataset.table.clock = {};
  }
  return std::move(collected.dataset);
}

FindSlices::Result find_slices(Instance& dataset, const FindSlices& request) {
  const Contexts<double>& contexts = request.contexts;
  const auto in_slice = dataset.library().dataset.in_slice;
  if (!in_slice)
    throw PluginFailure(Failure::Kind::error, "it has slices, but no hb_dataset.in_slice");
  dataset.take_failure();
  FindSlices::Result members(request.slices.size());
  for (size_t slice = 0; slice < members.size(); ++slice) {
    for (size_t row = 0; row < contexts.table.rows(); row += contexts.size.length()) {
      members[slice].push_back(
          in_slice(dataset.self(), slice, &contexts.table.target[row], contexts.size.context));
    }
    if (const auto reason = dataset.take_failure()) {
      throw PluginFailure(Failure::Kind::error,
                          fmt::format("in the slice '{}', {}", request.slices[slice], *reason));
    }
  }
  return members;
}

Draws draw_truth(Instance& dataset, const DrawTruth& request) {
  const Contexts<double>& contexts = request.contexts;
  const hb_truth& truth = dataset.library().truth;
  const size_t values_per_context = request.draws * contexts.size.drawn();
  // A batch's values should stay in the processor's cache.
  const size_t batch = truth.draw_batch ? std::max<size_t>((1 << 17) / values_per_context, 1) : 1;
  std::vector<float> scaled(contexts.count() * values_per_context);
  const auto draw_from = [&](size_t first) {
    const size_t count = std::min(batch, contexts.count() - first);
    std::vector<double> values(count * values_per_context, unwritten);
    std::deque<RestartView> views;
    std::vector<const hb_restart*> restarts(count);
    for (size_t i = 0; i < count; ++i)
      restarts[i] = views.emplace_back(request, first + i, &values[i * values_per_context]).get();
    dataset.require(truth.draw_batch ? truth.draw_batch(dataset.self(), restarts.data(), count)
                                     : truth.draw(dataset.self(), restarts[0]));
    for (size_t i = 0; i < count; ++i) {
      std::ranges::transform(
          std::span(restarts[i]->out, values_per_context),
          &scaled[(first + i) * values_per_context],
          [scale = request.scales[first + i]](double x) { return scale.apply(x); });
    }
  };
  if (truth.draw_batch) {
    for (size_t first = 0; first < contexts.count(); first += batch) draw_from(first);
  } else {
    tbb::parallel_for(size_t{0}, contexts.count(), draw_from);
  }
  return accept_draws(std::move(scaled), request.draws, contexts.size, contexts.first_index);
}

}  // namespace headbench::worker
