#include "harness/host/dataset_service.hpp"

#include <tbb/parallel_for.h>

#include <span>

#include "harness/host/draw_check.hpp"
#include "harness/host/gap.hpp"
#include "harness/host/library.hpp"

namespace headbench::host {
namespace {

// No exception may pass through the plugin, so the first problem waits here until it returns.
struct Collector {
  Dataset dataset;
  size_t max_values;
  size_t forecast_rows;  // at the end of each series
  std::string problem;

  void add_series(const hb_series& series) {
    Table<double>& table = dataset.table;
    if (series.validation_start > series.test_start || series.test_start > series.length) {
      problem = "a series needs validation_start <= test_start <= length";
    } else if ((table.rows() + series.length) * table.columns.size() > max_values) {
      problem = fmt::format("it has more values than the memory limit of {}", max_values);
    }
    if (!problem.empty()) return;
    const size_t begin = table.rows();
    dataset.series.push_back(
        {begin, begin + series.validation_start, begin + series.test_start, begin + series.length});
    auto column = table.columns.begin();
    const auto append = [&](const double* const* sources, size_t count) {
      for (const double* source : std::span(sources, count)) {
        column->insert(column->end(), source, source + series.length);
        ++column;
      }
    };
    append(&series.values, 1);
    append(series.past, table.past_count);
    append(series.known, table.known_count());
    if (series.clock) {
      number_rows(begin);
      table.clock.insert(table.clock.end(), series.clock, series.clock + series.length);
    }
    if (series.name) dataset.names[dataset.series.size() - 1] = series.name;
    if (series.time_of) keep_times(series, begin);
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
    dataset.calendar = {calendar.frequency ? calendar.frequency : "", calendar.week, calendar.gap,
                        std::max<size_t>(calendar.stride, 1)};
  }

  void add_covariate(const char* name, bool known_ahead) {
    if (!dataset.series.empty()) problem = "covariates must be declared before any series";
    const size_t position = known_ahead ? dataset.covariates.size() : dataset.table.past_count++;
    dataset.covariates.emplace(dataset.covariates.begin() + static_cast<ptrdiff_t>(position), name);
    dataset.table.columns.emplace_back();
  }

  void add_region(const Region& region) {
    if (std::ranges::count(dataset.regions, region.name, &Region::name) > 0) {
      problem = fmt::format("two regions are named '{}'", region.name);
    }
    dataset.regions.push_back(region);
  }

  void add_slice(const std::string& name) {
    if (name == "all" || std::ranges::count(dataset.slices, name) > 0) {
      problem = fmt::format("the slice name '{}' is taken", name);
    }
    dataset.slices.push_back(name);
  }
};

Collector& collector(const hb_sink* sink) { return *static_cast<Collector*>(sink->data); }

}  // namespace

Dataset load(PluginInstance& dataset, const Load& request) {
  Collector collected{.max_values = request.max_values,
                      .forecast_rows = request.forecast ? request.size.horizon : 0};
  const hb_sink sink{
      .size = sizeof(hb_sink),
      .data = &collected,
      .series = [](const hb_sink* to,
                   const hb_series* series) { collector(to).add_series(*series); },
      .covariate = [](const hb_sink* to, const char* name,
                      bool known_ahead) { collector(to).add_covariate(name, known_ahead); },
      .season = [](const hb_sink* to, size_t steps) { collector(to).dataset.season = steps; },
      .region = [](const hb_sink* to, const char* name, double lower,
                   double upper) { collector(to).add_region({name, lower, upper}); },
      .slice = [](const hb_sink* to, const char* name) { collector(to).add_slice(name); },
      .calendar = [](const hb_sink* to,
                     const hb_calendar* calendar) { collector(to).set_calendar(*calendar); }};
  const hb_request sizes{sizeof(hb_request), request.size.context, request.size.horizon,
                         request.contexts,   request.seed,         request.max_values,
                         request.forecast};
  dataset.check(dataset.plugin().dataset->load(dataset.self(), &sizes, &sink));
  if (!collected.problem.empty()) throw PluginFailure(status::error, collected.problem);
  if (collected.dataset.season > 0 || collected.dataset.calendar.stride > 1) {
    collected.number_rows(collected.dataset.table.rows());
  } else {
    collected.dataset.table.clock = {};
  }
  return std::move(collected.dataset);
}

FindSlices::Result find_slices(PluginInstance& dataset, const FindSlices& request) {
  const Contexts<double>& contexts = request.contexts;
  FindSlices::Result members(request.slices);
  for (size_t slice = 0; slice < request.slices; ++slice) {
    for (size_t row = 0; row < contexts.table.rows(); row += contexts.size.length()) {
      members[slice].push_back(dataset.plugin().dataset->in_slice(
          dataset.self(), slice, &contexts.table.columns[0][row], contexts.size.context));
    }
  }
  return members;
}

Draws draw_truth(PluginInstance& dataset, const DrawTruth& request) {
  const Contexts<double>& contexts = request.contexts;
  const WindowSize size = contexts.size;
  const auto& truth = *extension_of<hb_truth>(dataset.plugin(), HB_TRUTH);
  const size_t values_per_context = request.draws * size.drawn();
  Draws draws(contexts.count() * values_per_context);
  tbb::parallel_for(size_t{0}, contexts.count(), [&](size_t context) {
    const auto columns = contexts.table.pointers(context * size.length());
    const std::vector<uint32_t>& clock = contexts.table.clock;
    const hb_series window{.size = sizeof(hb_series),
                           .length = size.length(),
                           .values = columns[0],
                           .past = columns.data() + 1,
                           .known = columns.data() + 1 + contexts.table.past_count,
                           .clock = clock.empty() ? nullptr : &clock[context * size.length()]};
    std::vector<double> values(values_per_context, unwritten);
    const hb_restart restart{sizeof(hb_restart),
                             &window,
                             size.context,
                             size.drawn(),
                             contexts.first_index + context,
                             request.draws,
                             request.seed,
                             values.data()};
    dataset.check(truth.draw(dataset.self(), &restart));
    std::ranges::transform(values, &draws[context * values_per_context],
                           [scale = request.scales[context]](double x) { return scale.apply(x); });
  });
  drop_gap(draws, size);
  check_draws(draws, request.draws, size.horizon, contexts.first_index);
  return draws;
}

}  // namespace headbench::host
