#include "reports/formats/table.hpp"

#include <algorithm>

#include <fmt/ranges.h>

namespace headbench::reports {

bool Table::has(bool Field::* trait) const {
  return std::ranges::any_of(rows,
                             [&](const auto& row) { return std::ranges::any_of(row, trait); });
}

std::vector<std::string> Table::hide_empty_columns() {
  std::vector<std::string> names;
  for (size_t i = 0; i < columns.size(); ++i) {
    const auto is_filled = [&](const auto& row) {
      return !row[i].text.empty() || std::isfinite(row[i].value);
    };
    if (columns[i].is_detail || std::ranges::any_of(rows, is_filled)) continue;
    columns[i].is_detail = true;
    names.push_back(columns[i].name);
  }
  return names;
}

std::vector<RoundedTable> RoundedTable::split(std::span<const size_t> widths, size_t room) const {
  const auto fill = [&](size_t most) {
    std::vector<std::vector<size_t>> filled(1);
    std::vector<size_t> keys;
    for (size_t i = 0; i < columns.size(); ++i) {
      size_t width = widths[i];
      for (const size_t before : filled.back()) width += widths[before];
      if (width > most && filled.back() != keys) filled.push_back(keys);
      if (columns[i].kind == Column::Kind::key) keys.push_back(i);
      filled.back().push_back(i);
    }
    return filled;
  };
  // As even as they can be, so that none holds one column alone.
  std::vector<std::vector<size_t>> chosen = fill(room);
  while (chosen.size() > 1 && room > 0 && fill(--room).size() == chosen.size()) chosen = fill(room);
  std::vector<RoundedTable> parts;
  for (const std::vector<size_t>& indices : chosen) {
    RoundedTable part;
    part.rows.resize(rows.size());
    for (const size_t i : indices) {
      part.columns.push_back(columns[i]);
      for (size_t row = 0; row < rows.size(); ++row) part.rows[row].push_back(rows[row][i]);
    }
    parts.push_back(std::move(part));
  }
  return parts;
}

std::vector<RoundedTable::Span> RoundedTable::spans() const {
  std::vector<Span> spans;
  for (size_t i = 0; i < columns.size(); ++i) {
    if (i == 0 || columns[i].group != columns[i - 1].group) spans.push_back({i, 0});
    ++spans.back().count;
  }
  if (spans.size() == 1 && columns[0].group.text.empty()) return {};
  return spans;
}

std::vector<std::string> Table::all_footnotes(const std::string& best_mark) const {
  std::vector<std::string> sentences = footnotes;
  if (has(&Field::is_older))
    sentences.insert(sentences.begin(),
                     "† marks a score from an earlier run than its dataset's latest.");
  if (!sentences.empty() && !best_mark.empty() && has(&Field::is_best))
    sentences.insert(sentences.begin(), best_mark + "marks the first group in each column.");
  return sentences;
}

std::string footnotes_of(const Table& table) {
  return fmt::to_string(fmt::join(table.all_footnotes("Bold "), " "));
}

}  // namespace headbench::reports
