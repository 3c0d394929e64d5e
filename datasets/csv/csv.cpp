// Series from a CSV file: layout, columns, table, then numbers and times, grid and split.
#include <algorithm>
#include <cmath>

#include "grid.hpp"
#include "headbench/dataset.hpp"
#include "numbers.hpp"
#include "refusal.hpp"
#include "split.hpp"

namespace headbench::csv {

struct Csv {
  static constexpr const char* name = "csv";
  static constexpr const char* summary = "your own series, from a CSV file";
  static constexpr uint32_t data_version = 1;

  std::string path;
  ColumnNames names;
  DecimalMark decimal = DecimalMark::automatic;
  DateOrder dates = DateOrder::automatic;
  std::string timezone;

  void declare(Options& options) {
    options.file("path", path, "the CSV file");
    options.text("value", names.value, "column to forecast; needed if several hold numbers");
    options.text("time", names.time, "time column, found if left out; none keeps rows as they are");
    options.text("id", names.id, "column that names the series, in a file of several");
    options.choice("decimal", decimal, {"auto", "point", "comma"}, "decimal mark of the values");
    options.choice("dates", dates, {"auto", "day-first", "month-first"}, "how to read 01/02/2024");
    options.text("timezone", timezone, "where the clocks change, such as Europe/Brussels");
  }

  void load(const Host& host, const hb_request& /*request*/, const Sink& sink) const {
    try {
      hand_over(read(), host, sink);
    } catch (const std::runtime_error& error) {
      refuse("{}: {}", path, error.what());
    }
  }

 private:
  struct Reading {
    std::string column;
    Grid grid;
    bool timed;
  };

  Reading read() const {
    const Layout layout = find_layout(path, names.value);
    const Columns columns = choose_columns(layout, names);
    const std::string column = shown(layout.header.cells[columns.value]);
    const Table table = read_table(path, layout, columns);
    const std::vector<double> values = parse_values(table.values, decimal, layout.separator);
    if (std::ranges::all_of(values, [](double value) { return std::isnan(value); })) {
      refuse("every value of {} is missing; name another column with value=", column);
    }
    if (columns.time.empty()) return {column, place_by_row(table, values), false};
    const Timeline timeline = make_timeline(parse_times(table.times, dates), table, timezone);
    return {column, place_by_time(table, values, timeline), true};
  }

  static void hand_over(const Reading& reading, const Host& host, const Sink& sink) {
    const std::vector<Series>& series = reading.grid.series;
    const auto shared = reading.timed ? split_at_shared_dates(series) : std::nullopt;
    size_t rows = 0, missing = 0;
    for (size_t i = 0; i < series.size(); ++i) {
      const std::vector<double>& values = series[i].values;
      const Split split = shared ? (*shared)[i] : split_by_length(values.size());
      sink.series(values, split.validation_start, split.test_start);
      rows += values.size();
      missing += std::ranges::count_if(values, [](double value) { return std::isnan(value); });
    }
    std::string line = fmt::format("{}: {} values, {} missing, {}", reading.column, rows - missing,
                                   missing, reading.grid.description);
    if (series.size() > 1) {
      // A misspelt id shows here as a very short series.
      const auto length = [](const Series& one) { return one.values.size(); };
      line += fmt::format("; {} series of {} rows or more, {}", series.size(),
                          length(*std::ranges::min_element(series, {}, length)),
                          shared ? "split at the same dates" : "each split on its own");
    }
    host.log(line);
  }
};

}  // namespace headbench::csv

HEADBENCH_DATASET(headbench::csv::Csv)
