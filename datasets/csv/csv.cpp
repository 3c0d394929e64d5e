// Series from a CSV file, with their covariates, calendar and split.
#include <algorithm>
#include <cmath>

#include "calendar.hpp"
#include "headbench/dataset.hpp"
#include "reading.hpp"
#include "refusal.hpp"
#include "split.hpp"

namespace headbench::csv {
namespace {

// Returns how many of the series' values are missing.
size_t hand_over(const Reading& reading, size_t index, const Split& split, const Sink& sink) {
  const Series& series = reading.grid.series[index];
  std::vector<std::vector<double>> columns;
  std::vector<const double*> starts;
  for (const NumberColumn& column : reading.columns) {
    std::vector<double>& placed = columns.emplace_back(series.rows.size());
    std::ranges::transform(series.rows, placed.begin(),
                           [&](uint32_t row) { return row == absent ? NAN : column.values[row]; });
    starts.push_back(placed.data());
  }
  struct Labels {
    Calendar calendar;
    std::string last;
  } labels{{reading.grid, series}};
  const auto time_of = [](const hb_series* self, size_t row) {
    auto& [calendar, last] = *static_cast<Labels*>(self->data);
    last = calendar.label(row);
    return last.c_str();
  };
  const std::vector<uint32_t> clock = labels.calendar.clock();
  const std::string& id = reading.ids[index];
  sink.series({.size = sizeof(hb_series),
               .length = series.rows.size(),
               .values = starts[0],
               .validation_start = split.validation_start,
               .test_start = split.test_start,
               .past = starts.data() + 1,
               .known = starts.data() + 1 + reading.past_count,
               .clock = clock.data(),
               .name = id.empty() ? nullptr : id.c_str(),
               .time_of = time_of,
               .data = &labels});
  return std::ranges::count_if(columns[0], [](double value) { return std::isnan(value); });
}

// Makes the series end `steps` after its last value.
void extend(Series& series, const std::vector<double>& values, size_t steps) {
  size_t end = series.rows.size();
  while (end > 0 && (series.rows[end - 1] == absent || std::isnan(values[series.rows[end - 1]])))
    --end;
  series.rows.resize(end + steps, absent);
}

std::string summarise(const Reading& reading, size_t missing, bool at_same_dates) {
  const std::vector<Series>& series = reading.grid.series;
  size_t rows = 0, fewest = SIZE_MAX;
  for (const Series& one : series) {
    rows += one.rows.size();
    fewest = std::min(fewest, one.rows.size());
  }
  std::string line = fmt::format("{}: {} values, {} missing, {}", shown(reading.columns[0].name),
                                 rows - missing, missing, reading.grid.description);
  if (series.size() == 1) return line;
  // A misspelt id shows here as a very short series.
  return fmt::format("{}; {} series of {} rows or more, {}", line, series.size(), fewest,
                     at_same_dates ? "split at the same dates" : "each split on its own");
}

}  // namespace

class Csv {
 public:
  static constexpr const char* name = "csv";
  static constexpr const char* summary = "your own series, from a CSV file";
  static constexpr uint32_t data_version = 1;

  void declare(Options& options) {
    ColumnNames& names = file_.names;
    options.file("path", file_.path, "the CSV file");
    options.text("value", names.value, "column to forecast; needed if several hold numbers");
    options.text("time", names.time, "time column, found if left out; none keeps rows as they are");
    options.text("id", names.id, "column that names the series, in a file of several");
    options.text("past", names.past, "covariates known only for the past, as a+b");
    options.text("known", names.known, "covariates known ahead, as a+b");
    options.choice("decimal", file_.decimal, {"auto", "point", "comma"},
                   "decimal mark of the values");
    options.choice("dates", file_.dates, {"auto", "day-first", "month-first"},
                   "how to read 01/02/2024");
    options.text("timezone", file_.timezone, "where the clocks change, such as Europe/Brussels");
    options.number("season", season_, {0, 1e6}, "steps in a day or year; 0 goes by the times");
    options.number("stride", stride_, {0, 1e6},
                   "steps between test windows; 0 for a day if the horizon is whole days, else 1");
    options.number("gap", gap_, {0, 1000}, "steps between the context and the horizon");
    options.text("validation", split_.validation, "its share of the time, or its first date");
    options.text("test", split_.test, "its share of the time, or its first date");
    options.text("end", end_, "first date that a benchmark leaves out, for a file that grows");
  }

  void load(const Host& host, const hb_request& request, const Sink& sink) const {
    try {
      give(read_file(file_), host, request, sink);
    } catch (const std::runtime_error& error) {
      refuse("{}: {}", file_.path, error.what());
    }
  }

 private:
  void give(Reading reading, const Host& host, const hb_request& request, const Sink& sink) const {
    const Spacing spacing = reading.grid.spacing;
    const size_t season = season_ > 0 ? season_ : spacing.season();
    const size_t day = spacing.divides_day() ? spacing.season() : season_;
    const size_t stride = stride_ > 0 ? stride_ : day > 0 && request.horizon % day == 0 ? day : 1;
    const std::string frequency =
        reading.grid.is_timed() ? describe(spacing.step, spacing.unit) : "";
    sink.season(season);
    sink.calendar({sizeof(hb_calendar), frequency.c_str(), spacing.divides_day() ? 7 * day : 0,
                   gap_, stride});
    for (size_t i = 1; i < reading.columns.size(); ++i) {
      sink.covariate(reading.columns[i].name, i > reading.past_count);
    }

    if (!end_.empty() && !request.forecast) drop_from(end_, reading);
    Splits splits = split_series(reading.grid, split_, stride);
    size_t missing = 0;
    for (size_t i = 0; i < reading.grid.series.size(); ++i) {
      if (request.forecast) {
        Series& series = reading.grid.series[i];
        extend(series, reading.columns[0].values, gap_ + request.horizon);
        splits.of_series[i] =
            split_for_forecast(series.rows.size(), request.horizon, splits.of_series[i]);
      }
      missing += hand_over(reading, i, splits.of_series[i], sink);
    }
    if (!request.forecast) host.log(summarise(reading, missing, splits.at_same_dates));
  }

  ReadOptions file_;
  SplitOptions split_;
  std::string end_;
  size_t season_ = 0, stride_ = 0, gap_ = 0;
};

}  // namespace headbench::csv

HEADBENCH_DATASET(headbench::csv::Csv)
