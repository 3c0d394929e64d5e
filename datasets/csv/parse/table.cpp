#include "parse/table.hpp"

#include <algorithm>
#include <filesystem>
#include <unordered_map>

#include "parse/numbers.hpp"
#include "parse/refusal.hpp"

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

// Text for a value alone is a broken row. Units have no data at all, and stand over a time column
// or over the numbers of another column as well.
bool is_units(const Record& record, const Layout& layout, const Columns& columns) {
  if (has_data(record)) return false;
  if (!columns.time.empty()) return true;
  const std::vector<std::string>& below = layout.sample.back().cells;
  for (size_t column = 0; column < std::min(record.cells.size(), below.size()); ++column) {
    if (column != columns.value && is_text(record.cells[column]) && is_number(below[column]))
      return true;
  }
  return false;
}

bool is_total(const std::string& cell) { return cell.size() == 5 && name_key(cell) == "total"; }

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
  table.covariates.resize(columns.covariates.size());
  std::unordered_map<std::string, Rows> series;
  decltype(series)::pointer current = nullptr;
  const std::string no_id;
  std::string time;
  size_t first_row_cells = 0, empty_rows = 0;

  RecordReader reader(path, layout.separator);
  const size_t bytes = std::filesystem::file_size(path);
  table.values.reserve(bytes, std::min(bytes / 2, max_rows));
  if (!columns.time.empty()) table.times.reserve(bytes, std::min(bytes / 2, max_rows));
  for (Record record; reader.next(record);) {
    const size_t row = table.values.size();
    if (record.line <= layout.header.line) continue;
    if (record.unclosed_quote) refuse_line(record.line, "a quote is opened and never closed");
    if (is_empty(record, layout.header)) {
      empty_rows += row > 0 ? 1 : 0;
      continue;
    }
    if (is_comment(record, layout.header) || (row == 0 && is_units(record, layout, columns)))
      continue;
    if (row == 0) first_row_cells = record.cells.size();
    check_width(record, layout.header, first_row_cells);
    if (row == max_rows) refuse_line(record.line, "more than the limit of {} rows", max_rows);

    if (columns.time.empty() && !columns.id && is_total(record.cells[0])) {
      refuse_line(record.line, "a total is not a value of the series; delete the row");
    }

    const std::string& id = columns.id ? record.cells[*columns.id] : no_id;
    if (columns.id && id.empty()) refuse_line(record.line, "the cell named by id= is empty");
    if (!current || current->first != id) current = &*series.try_emplace(id).first;
    current->second.push_back(static_cast<uint32_t>(row));
    table.values.add(record.cells[columns.value], record.line);
    for (size_t i = 0; i < columns.covariates.size(); ++i) {
      table.covariates[i].add(record.cells[columns.covariates[i]], record.line);
    }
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
  for (const auto& entry : series) table.ids.push_back(entry.first);
  std::ranges::sort(table.ids);
  for (const std::string& id : table.ids) table.series.push_back(std::move(series[id]));
  return table;
}

}  // namespace headbench::csv
