// layout=rows, as the M4 and M5 competitions' files have it.
#include <algorithm>

#include "parse/dates.hpp"
#include "parse/numbers.hpp"
#include "parse/refusal.hpp"
#include "parse/table.hpp"

namespace headbench::csv {
namespace {

constexpr std::string_view digits = "0123456789";

// A column's name without its number, so "d_" for d_1, d_2 and so on.
std::string stem_of(std::string name) {
  std::erase_if(name, [](char letter) { return digits.find(letter) != digits.npos; });
  return name;
}

// Values stand under the names that are like the last. Labels may be numbers too.
size_t first_value_column(const Layout& layout) {
  const std::vector<std::string>& names = layout.header.cells;
  const std::string& last = names[layout.header.width() - 1];
  const auto is_label = [&](size_t column) {
    return (is_date(last) ? !is_date(names[column])
                          : stem_of(names[column]) != stem_of(last) || names[column].empty()) ||
           std::ranges::any_of(layout.sample, [&](const Record& row) {
             return column == 0 && is_text(row.cells[0]);
           });
  };
  size_t first = layout.header.width();
  while (first > 0 && !is_label(first - 1)) --first;
  if (first + 1 >= layout.header.width())
    refuse_line(layout.header.line,
                "layout=rows needs dates, or numbered names such as d_1 and d_2, over all the last "
                "columns, and {} stands alone",
                shown(last));
  return first;
}

// A date as it is, and of any other name its number. Nothing if the last name has neither.
std::vector<std::string> times_in(const Record& header) {
  const std::string& last = header.cells[header.width() - 1];
  if (is_date(last) || is_number(last)) return header.cells;
  if (stem_of(last) == last) return {};
  std::vector<std::string> times;
  for (std::string name : header.cells) {
    name.erase(0, name.find_first_of(digits));
    times.push_back(name.substr(0, name.find_first_not_of(digits)));
  }
  return times;
}

}  // namespace

Table read_series_rows(const std::string& path, const Layout& layout, const ColumnNames& names) {
  const Record& header = layout.header;
  const auto is_filled = [&](size_t column) {
    return std::ranges::any_of(layout.sample, [&](const Record& row) {
      return column < row.cells.size() && !row.cells[column].empty();
    });
  };
  const size_t id_column = !names.id.empty() ? find_column(header, "id", names.id)
                           : is_filled(0)    ? 0
                                             : 1;
  const size_t first = std::max(first_value_column(layout), names.id.empty() ? 0 : id_column + 1);
  const std::vector<std::string> times =
      names.time == "none" ? std::vector<std::string>() : times_in(header);
  const bool is_dated = !times.empty() && is_date(times[header.width() - 1]);
  Table table{.titles{"values"}};
  std::unordered_map<std::string, Rows> series;
  RecordReader reader(path, layout.separator);
  for (Record record; reader.next(record);) {
    // A row of units has no data.
    if (is_skipped(record, header) || (series.empty() && !has_data(record))) continue;
    if (name_key(record.cells[0]) == "total")
      refuse_line(record.line, "a total is not a series; delete the row");
    if (record.width() > header.width())
      refuse_line(record.line, "{} cells, but the header on line {} has {}", record.width(),
                  header.line, header.width());
    if (record.width() <= first)
      refuse_line(record.line, "a series without values; delete the row");
    // Without dates, the empty cells after a short series are no part of it.
    record.cells.resize(is_dated ? header.width() : record.width());
    const std::string id =
        first == 0 ? fmt::format("{:08}", series.size() + 1) : record.cells[id_column];
    const auto [own, is_new] = series.try_emplace(id);
    if (!is_new)
      refuse_line(
          record.line,
          "a second series named {}; name a column that tells them apart with id=", shown(id));
    for (size_t column = first; column < record.cells.size(); ++column) {
      if (table.values.size() == max_rows)
        refuse_line(record.line, "more than the limit of {} values", max_rows);
      own->second.push_back(static_cast<uint32_t>(table.values.size()));
      table.values.add(record.cells[column], record.line);
      if (!times.empty()) table.times.add(times[column], header.line);
    }
  }
  if (series.empty()) refuse_line(header.line, "no rows below the header");
  table.set_series(std::move(series));
  return table;
}

}  // namespace headbench::csv
