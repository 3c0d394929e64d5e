#include "reading.hpp"

#include <algorithm>
#include <cmath>

#include "refusal.hpp"

namespace headbench::csv {

Reading read_file(const ReadOptions& options) {
  const Layout layout = find_layout(options.path, options.names.value);
  const Columns columns = choose_columns(layout, options.names);
  const Table table = read_table(options.path, layout, columns);

  Reading reading{.past_count = columns.past_count, .ids = table.ids};
  const auto add = [&](size_t column, const TextColumn& cells, std::string_view option) {
    const std::string& name = layout.header.cells[column];
    std::vector<double> values = parse_values(cells, options.decimal, layout.separator, option);
    if (std::ranges::all_of(values, [](double value) { return std::isnan(value); })) {
      refuse("every value of {} is missing; name another column with {}=", shown(name), option);
    }
    reading.columns.push_back({name, std::move(values)});
  };
  add(columns.value, table.values, "value");
  for (size_t i = 0; i < columns.covariates.size(); ++i) {
    add(columns.covariates[i], table.covariates[i], i < columns.past_count ? "past" : "known");
  }
  reading.grid = columns.time.empty()
                     ? place_by_row(table)
                     : place_by_time(table, make_timeline(parse_times(table.times, options.dates),
                                                          table, options.timezone));
  return reading;
}

}  // namespace headbench::csv
