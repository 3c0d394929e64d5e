#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <ranges>
#include <set>
#include <utility>

#include "harness/common/edit_distance.hpp"
#include "parse/dates.hpp"
#include "parse/numbers.hpp"
#include "parse/refusal.hpp"
#include "parse/table.hpp"

namespace headbench::csv {
namespace {

using Indices = std::vector<size_t>;

Indices all_columns(const Record& header) {
  Indices columns(header.width());
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

template <class Keep>
Indices filtered(Indices columns, const Keep& keep) {
  std::erase_if(columns, std::not_fn(keep));
  return columns;
}

std::string listed(const Record& header, const Indices& columns) {
  constexpr size_t most = 20;
  std::vector<std::string> names;
  for (const size_t column : columns | std::views::take(most))
    names.push_back(shown(header.cells[column]));
  std::string list = fmt::to_string(fmt::join(names, ", "));
  if (columns.size() <= most) return list;
  return fmt::format(
      "{} and {} more; for a series in each row set layout=rows, or for one in each column "
      "layout=columns",
      list, columns.size() - most);
}

Indices named(const Record& header, const Indices& among, std::string_view name) {
  Indices exact = filtered(among, [&](size_t i) { return header.cells[i] == name; });
  if (!exact.empty()) return exact;
  return filtered(among, [&](size_t i) { return name_key(header.cells[i]) == name_key(name); });
}

// The columns where some cell of the sample passes `test`.
Indices holding(const Layout& layout, const Indices& among, bool (*test)(std::string_view)) {
  return filtered(among, [&](size_t column) {
    return std::ranges::any_of(layout.sample, [&](const Record& row) {
      return column < row.cells.size() && test(row.cells[column]);
    });
  });
}

Indices find_time(const Layout& layout, const Indices& among) {
  Indices time = holding(layout, among, is_date);
  // Of a period's start and end the first will do, but a column that never changes will not.
  const Indices changing = filtered(time, [&](size_t column) {
    return std::ranges::any_of(layout.sample, [&](const Record& row) {
      const auto& last = layout.sample.back().cells;
      return column < std::min(row.cells.size(), last.size()) && row.cells[column] != last[column];
    });
  });
  const Indices clocks = holding(layout, among, is_time_of_day);
  if (!time.empty()) {
    time = {changing.empty() ? time[0] : changing[0]};
    const bool has_clock = !holding(layout, time, [](std::string_view cell) {
                              return cell.find(':') != std::string_view::npos;
                            }).empty();
    if (!has_clock && !clocks.empty()) time.push_back(clocks[0]);
    return time;
  }

  for (const char* name : {"timestamp", "datetime", "date", "ds", "time", "epoch", "unixtime"}) {
    if (const Indices found = named(layout.header, among, name); !found.empty()) return {found[0]};
  }
  for (const char* part : {"year", "month", "day"}) {
    const Indices found = named(layout.header, among, part);
    if (found.empty()) break;
    time.push_back(found[0]);
  }
  return time;
}

// A list such as a+b, unless a column has that very name.
Indices find_columns(const Record& header, std::string_view option, const std::string& name) {
  if (name.empty()) return {};
  if (!named(header, all_columns(header), name).empty()) return {find_column(header, option, name)};
  Indices found;
  for (const auto part : std::views::split(name, '+')) {
    found.push_back(find_column(header, option, {part.begin(), part.end()}));
  }
  return found;
}

Indices find_values(const Layout& layout, const Indices& among, bool series_in_columns) {
  // A series may start after the sample's rows.
  const Indices texts = holding(layout, among, is_text);
  Indices numeric =
      series_in_columns
          ? filtered(among, [&](size_t column) { return std::ranges::count(texts, column) == 0; })
          : holding(layout, among, is_number);
  // A first column without a name numbers the rows.
  if (numeric.size() > 1 && layout.header.cells[numeric[0]].empty()) numeric.erase(numeric.begin());
  if (series_in_columns) {
    // Text among numbers is a fault to report, and no reason to leave a series out.
    for (const size_t column : holding(layout, texts, is_number)) numeric.push_back(column);
    std::set<std::string> names;
    for (const size_t column : numeric) {
      if (!names.insert(layout.header.cells[column]).second)
        refuse_line(layout.header.line, "two series are named {}; rename one",
                    shown(layout.header.cells[column]));
    }
    if (!numeric.empty()) return numeric;
  }
  if (numeric.size() == 1) return numeric;
  if (among.size() == 1) return among;
  refuse_line(layout.header.line, "name the column to forecast with value=, one of {}",
              listed(layout.header, numeric.empty() ? all_columns(layout.header) : numeric));
}

}  // namespace

size_t find_column(const Record& header, std::string_view option, std::string_view name) {
  const Indices all = all_columns(header);
  const Indices found = named(header, all, name);
  if (found.size() == 1) return found[0];
  if (!found.empty()) {
    refuse_line(header.line, "{}={} fits {} columns; rename all but one", option, name,
                found.size());
  }
  const size_t nearest = std::ranges::min(all, {}, [&](size_t column) {
    const std::string key = name_key(header.cells[column]);
    return key.starts_with(name_key(name)) ? 0 : edit_distance(key, name_key(name));
  });
  refuse_line(header.line, "{}={} is not a column; the nearest is {}, and the columns are {}",
              option, name, shown(header.cells[nearest]), listed(header, all));
}

Columns choose_columns(const Layout& layout, const ColumnNames& names, bool series_in_columns) {
  const Record& header = layout.header;
  Indices unused = all_columns(header);
  const auto take = [&](size_t column) {
    if (std::erase(unused, column) == 0) {
      refuse(
          "value=, time=, id=, past= and known= must name different columns, but {} is named twice",
          shown(header.cells[column]));
    }
    return column;
  };

  Columns columns;
  if (!names.id.empty()) columns.id = take(find_column(header, "id", names.id));
  if (!names.value.empty()) columns.values = {take(find_column(header, "value", names.value))};
  columns.covariates = find_columns(header, "past", names.past);
  columns.past_count = columns.covariates.size();
  std::ranges::copy(find_columns(header, "known", names.known),
                    std::back_inserter(columns.covariates));
  for (const size_t column : columns.covariates) take(column);
  if (names.time != "none") {
    columns.time =
        names.time.empty() ? find_time(layout, unused) : find_columns(header, "time", names.time);
  }
  for (const size_t column : columns.time) take(column);
  if (names.value.empty()) columns.values = find_values(layout, unused, series_in_columns);
  return columns;
}

}  // namespace headbench::csv
