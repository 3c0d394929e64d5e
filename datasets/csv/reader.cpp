#include "reader.hpp"

#include <algorithm>
#include <cmath>

#include "parse/refusal.hpp"

namespace headbench::csv {

struct NumberColumn {
  std::string name;
  std::vector<double> values;  // by the table's row
};

struct Reading {
  std::vector<NumberColumn> columns;  // the target, the past-only covariates, those known ahead
  size_t past_count;
  std::vector<uint32_t> lines;  // by the table's row
  Grid grid;
};

namespace {

// Returns how many of the series' values are missing.
size_t hand_over(const Reading& reading, const Series& series, const Sink& sink) {
  std::vector<std::vector<double>> columns;
  std::vector<const double*> starts;
  for (const NumberColumn& column : reading.columns) {
    std::vector<double>& placed = columns.emplace_back(series.rows.size());
    std::ranges::transform(series.rows, placed.begin(),
                           [&](uint32_t row) { return row == absent ? NAN : column.values[row]; });
    starts.push_back(placed.data());
  }
  struct Labels {
    const Grid& grid;
    const Rows& rows;
    std::string last;
  } labels{reading.grid, series.rows};
  const auto time_of = [](const hb_series* self, size_t row) {
    auto& [grid, rows, last] = *static_cast<Labels*>(self->data);
    last = grid.label(rows, row);
    return last.c_str();
  };
  const std::vector<uint32_t> clock = reading.grid.clock(series.rows);
  std::vector<uint32_t> lines(series.rows.size());
  std::ranges::transform(series.rows, lines.begin(),
                         [&](uint32_t row) { return row == absent ? 0 : reading.lines[row]; });
  const std::vector<double> times = reading.grid.seconds(series.rows);
  sink.series({.size = sizeof(hb_series),
               .length = series.rows.size(),
               .values = starts[0],
               .validation_start = series.split.validation_start,
               .test_start = series.split.test_start,
               .past = starts.data() + 1,
               .known = starts.data() + 1 + reading.past_count,
               .clock = clock.data(),
               .name = series.id.empty() ? nullptr : series.id.c_str(),
               .time_of = time_of,
               .data = &labels,
               .lines = lines.data(),
               .variable = reading.columns[0].name.c_str(),
               .times = times.data(),
               .is_dated = reading.grid.is_dated()});
  return std::ranges::count_if(columns[0], [](double value) { return std::isnan(value); });
}

// Makes the test the horizon after the last value and the gap. Validation keeps its length, and is
// a horizon at least.
void extend(Series& series, const std::vector<double>& values, size_t gap, size_t horizon) {
  size_t end = series.rows.size();
  while (end > 0 && (series.rows[end - 1] == absent || std::isnan(values[series.rows[end - 1]])))
    --end;
  series.rows.resize(end + gap + horizon, absent);
  const size_t validation =
      std::max(horizon, series.split.test_start - series.split.validation_start);
  series.split = {end + gap - std::min(end + gap, validation), end + gap};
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

void Reader::declare(Options& options) {
  options.choice("layout", shape_, {"long", "rows", "columns"},
                 "a value on each line; a series in each row; or one in each column");
  options.text("value", names_.value, "column to forecast; needed if several hold numbers");
  options.text("time", names_.time, "time column, found if left out; none keeps rows as they are");
  options.text("id", names_.id, "column that names the series, in a file of several");
  options.text("past", names_.past, "covariates known only for the past, as a+b");
  options.text("known", names_.known, "covariates known ahead, as a+b");
  options.choice("decimal", decimal_, {"auto", "point", "comma"}, "decimal mark of the values");
  options.choice("dates", dates_, {"auto", "day-first", "month-first"}, "how to read 01/02/2024");
  options.text("timezone", timezone_, "where the clocks change, such as Europe/Brussels");
  options.number("season", season_, {0, 1e6}, "steps in a day or year; 0 goes by the times");
  options.number("stride", stride_, {0, 1e6},
                 "steps between test windows; 0 for a day if the horizon is whole days, else 1");
  options.number("gap", gap_, {0, 1000}, "steps between the context and the horizon");
  options.text("validation", split_.validation, "its share of the time, or its first date");
  options.text("test", split_.test, "its share of the time, or its first date");
  options.number(
      "windows", split_.windows, {0, 1e6},
      "test on each series' last so many horizons, after training on all before; 0 for none");
  options.text("end", end_, "first date that a benchmark leaves out, for a file that grows");
  options.require(split_.windows == 0 || (split_.test == SplitOptions().test && stride_ == 0),
                  "windows= settles the test windows; leave out test= and stride=");
  options.require(shape_ == Shape::long_form || names_.value.empty(),
                  "in this layout the whole table holds values; leave out value=");
  options.require(shape_ != Shape::columns || names_.id.empty(),
                  "with layout=columns the header names the series; leave out id=");
  options.require(shape_ != Shape::rows || (names_.past + names_.known).empty(),
                  "layout=rows has no covariates; leave out past= and known=");
}

void Reader::suggest(std::string_view option, const std::string& text) {
  for (const auto& [name, setting] : {std::pair("value", &names_.value),
                                      {"time", &names_.time},
                                      {"id", &names_.id},
                                      {"timezone", &timezone_}}) {
    if (option == name && setting->empty()) *setting = text;
  }
}

void Reader::load(const std::string& path, const std::string& subject, const Host& host,
                  const hb_request& request, const Sink& sink) const {
  try {
    give(read_file(path), host, request, sink);
  } catch (const std::runtime_error& error) {
    refuse("{}: {}", subject, error.what());
  }
}

Reading Reader::read_file(const std::string& path) const {
  const Layout layout = find_layout(path, names_.value, shape_ == Shape::rows);
  Table table =
      shape_ == Shape::rows
          ? read_series_rows(path, layout, names_)
          : read_table(path, layout, choose_columns(layout, names_, shape_ == Shape::columns));

  Reading reading{.past_count = table.past_count, .lines = table.values.lines()};
  const auto add = [&](const TextColumn& cells, std::string_view option) {
    const std::string& title = table.titles[reading.columns.size()];
    std::vector<double> values = parse_values(cells, decimal_, layout.separator, option);
    if (std::ranges::all_of(values, [](double value) { return std::isnan(value); })) {
      refuse("every value of {} is missing; name another column with {}=", shown(title), option);
    }
    reading.columns.push_back({title, std::move(values)});
  };
  add(table.values, "value");
  for (size_t i = 0; i < table.covariates.size(); ++i)
    add(table.covariates[i], i < table.past_count ? "past" : "known");
  if (table.times.size() == 0) {
    reading.grid = place_by_row(table);
  } else {
    Timeline timeline = make_even(parse_times(table.times, dates_), table, timezone_);
    reading.grid = place_by_time(table, std::move(timeline));
  }
  return reading;
}

void Reader::give(Reading reading, const Host& host, const hb_request& request,
                  const Sink& sink) const {
  const Spacing spacing = reading.grid.spacing;
  const size_t season = season_ > 0 ? season_ : spacing.season();
  const size_t day = spacing.divides_day() ? spacing.season() : season_;
  const size_t stride = stride_ > 0 ? stride_ : day > 0 && request.horizon % day == 0 ? day : 1;
  const std::string frequency = reading.grid.is_timed() ? describe(spacing.step, spacing.unit) : "";
  sink.season(season);
  sink.calendar({sizeof(hb_calendar), frequency.c_str(), spacing.divides_day() ? 7 * day : 0, gap_,
                 stride, request.forecast ? 0 : split_.windows,
                 season > 0 && spacing.cycle() > 0 && spacing.cycle() % season == 0});
  for (size_t i = 1; i < reading.columns.size(); ++i) {
    sink.covariate(reading.columns[i].name, i > reading.past_count);
  }

  if (!end_.empty() && !request.forecast) drop_from(end_, reading.grid);
  const bool by_windows = split_.windows > 0;
  const bool at_same_dates = !by_windows && split_series(reading.grid, split_, stride);
  const size_t short_series =
      by_windows ? split_by_windows(reading.grid, split_, request.horizon) : 0;
  if (short_series > 0 && !request.forecast)
    host.log(fmt::format("{} series are too short for {} window(s), and give fewer", short_series,
                         split_.windows));
  size_t missing = 0;
  for (Series& series : reading.grid.series) {
    if (request.forecast) extend(series, reading.columns[0].values, gap_, request.horizon);
    missing += hand_over(reading, series, sink);
  }
  if (!request.forecast) host.log(summarise(reading, missing, at_same_dates));
}

}  // namespace headbench::csv
