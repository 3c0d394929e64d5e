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
    if (column != columns.values[0] && is_text(record.cells[column]) && is_number(below[column]))
      return true;
  }
  return false;
}

bool is_total(const std::string& cell) { return cell.size() == 5 && name_key(cell) == "total"; }

// Rows may end in empty cells that the header lacks, or lack a last column that is not read, if the
// first row does.
void check_width(const Record& record, const Record& header, size_t first_row_cells,
                 size_t cells_read) {
  const size_t cells = record.cells.size();
  const bool usual = cells == first_row_cells || cells <= header.cells.size();
  const bool may_lack_last = cells == first_row_cells && cells > 1 && cells >= cells_read;
  const size_t fewest = header.width() - (may_lack_last ? 1 : 0);
  if (usual && record.width() <= header.width() && fewest <= cells) return;
  refuse_line(
      record.line,
      "{} cell{}, but the header on line {} has {}; use one separator throughout, and quote "
      "cells that contain it",
      cells, cells == 1 ? "" : "s", header.line, header.width());
}

size_t cells_read(const Columns& columns) {
  size_t last = columns.id.value_or(0);
  for (const auto* some : {&columns.values, &columns.time, &columns.covariates}) {
    for (const size_t column : *some) last = std::max(last, column);
  }
  return last + 1;
}

void add_cells(const Record& record, const Columns& columns, size_t value, Table& table) {
  if (table.values.size() == max_rows)
    refuse_line(record.line, "more than the limit of {} rows", max_rows);
  table.values.add(record.cells[value], record.line);
  for (size_t i = 0; i < columns.covariates.size(); ++i) {
    table.covariates[i].add(record.cells[columns.covariates[i]], record.line);
  }
  if (columns.time.size() == 1) table.times.add(record.cells[columns.time[0]], record.line);
  if (columns.time.size() <= 1) return;
  std::string time;
  for (const size_t part : columns.time) time += (time.empty() ? "" : " ") + record.cells[part];
  table.times.add(time, record.line);
}

}  // namespace

void Table::set_series(std::unordered_map<std::string, Rows> by_id) {
  for (const auto& entry : by_id) ids.push_back(entry.first);
  std::ranges::sort(ids);
  for (const std::string& id : ids) series.push_back(std::move(by_id[id]));
}

bool is_skipped(const Record& record, const Record& header) {
  if (record.line <= header.line) return true;
  if (record.unclosed_quote) refuse_line(record.line, "a quote is opened and never closed");
  return is_empty(record, header) || is_comment(record, header);
}

Table read_table(const std::string& path, const Layout& layout, const Columns& columns) {
  const Record& header = layout.header;
  const bool is_wide = columns.values.size() > 1;
  Table table{.past_count = columns.past_count,
              .titles{is_wide ? "values" : header.cells[columns.values[0]]}};
  table.covariates.resize(columns.covariates.size());
  for (const size_t column : columns.covariates) table.titles.push_back(header.cells[column]);
  std::unordered_map<std::string, Rows> series;
  decltype(series)::pointer current = nullptr;
  const std::string no_id;
  const size_t needed = cells_read(columns);
  size_t first_row_cells = 0, empty_rows = 0;

  RecordReader reader(path, layout.separator);
  const size_t bytes = std::filesystem::file_size(path);
  table.values.reserve(bytes, std::min(bytes / 2, max_rows));
  if (!columns.time.empty()) table.times.reserve(bytes, std::min(bytes / 2, max_rows));
  for (Record record; reader.next(record);) {
    const bool is_first = table.values.size() == 0;
    if (is_skipped(record, header)) {
      empty_rows += !is_first && is_empty(record, header) ? 1 : 0;
      continue;
    }
    if (is_first && is_units(record, layout, columns)) continue;
    if (is_first) first_row_cells = record.cells.size();
    check_width(record, header, first_row_cells, needed);
    if (columns.time.empty() && !columns.id && is_total(record.cells[0])) {
      refuse_line(record.line, "a total is not a value of the series; delete the row");
    }

    for (const size_t value : columns.values) {
      const std::string& id = columns.id ? record.cells[*columns.id]
                              : is_wide  ? header.cells[value]
                                         : no_id;
      if (columns.id && id.empty()) refuse_line(record.line, "the cell named by id= is empty");
      if (!current || current->first != id) current = &*series.try_emplace(id).first;
      current->second.push_back(static_cast<uint32_t>(table.values.size()));
      add_cells(record, columns, value, table);
    }
    table.empty_rows = empty_rows;
  }
  if (series.empty()) refuse_line(header.line, "no rows below the header");
  table.set_series(std::move(series));
  return table;
}

}  // namespace headbench::csv
