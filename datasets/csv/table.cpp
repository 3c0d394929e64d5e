#include "table.hpp"

#include <algorithm>
#include <map>

#include "numbers.hpp"
#include "refusal.hpp"

namespace headbench::csv {
namespace {

// In a file of one column, "" is how a missing value is written.
bool is_empty(const Record& record, const Record& header) {
  return record.width() == 0 && (record.cells.size() != 1 || header.cells.size() != 1);
}

// A row may also start with #N/A, or with an id such as #12.
bool is_comment(const Record& record, const Record& header) {
  return record.cells[0].starts_with('#') &&
         (record.cells[0].starts_with("# ") || record.cells.size() < header.width());
}

// Without a time column, units cannot be told from a broken first row.
bool is_units(const Record& record, const Columns& columns) {
  return !columns.time.empty() && std::ranges::all_of(record.cells, [](const std::string& cell) {
    return is_text(cell) || is_missing(cell);
  });
}

// Rows may end in empty cells that the header lacks, if the first row does.
void check_width(const Record& record, const Record& header, size_t first_row_cells) {
  const size_t cells = record.cells.size();
  const bool usual = cells == first_row_cells || cells <= header.cells.size();
  if (usual && record.width() <= header.width() && header.width() <= cells) return;
  refuse_line(
      record.line,
      "{} cell{}, but the header on line {} has {}; use one separator throughout, and quote "
      "cells that contain it",
      cells, cells == 1 ? "" : "s", header.line, header.width());
}

}  // namespace

Table read_table(const std::string& path, const Layout& layout, const Columns& columns) {
  Table table;
  std::map<std::string, Rows> series;
  const std::string no_id;
  std::string time;
  size_t first_row_cells = 0, empty_rows = 0;

  RecordReader reader(path, layout.separator);
  for (Record record; reader.next(record);) {
    const size_t row = table.values.size();
    if (record.line <= layout.header.line) continue;
    if (record.unclosed_quote) refuse_line(record.line, "a quote is opened and never closed");
    if (is_empty(record, layout.header)) {
      empty_rows += row > 0 ? 1 : 0;
      continue;
    }
    if (is_comment(record, layout.header) || (row == 0 && is_units(record, columns))) continue;
    if (row == 0) first_row_cells = record.cells.size();
    check_width(record, layout.header, first_row_cells);
    if (row == max_rows) refuse_line(record.line, "more than the limit of {} rows", max_rows);

    const std::string& id = columns.id ? record.cells[*columns.id] : no_id;
    if (columns.id && id.empty()) refuse_line(record.line, "the cell named by id= is empty");
    series[id].push_back(static_cast<uint32_t>(row));
    table.values.add(record.cells[columns.value], record.line);
    table.empty_rows = empty_rows;
    if (columns.time.empty()) continue;
    time.clear();
    for (const size_t part : columns.time) {
      if (!time.empty()) time += ' ';
      time += record.cells[part];
    }
    table.times.add(time, record.line);
  }
  if (series.empty()) refuse_line(layout.header.line, "no rows below the header");
  for (auto& [id, rows] : series) table.series.push_back(std::move(rows));
  return table;
}

}  // namespace headbench::csv
