// All tables under one header, at full precision.
#include <fmt/ranges.h>

#include "reports/formats/formats.hpp"

namespace headbench::reports {

std::string csv_number(double value) { return std::isfinite(value) ? fmt::to_string(value) : ""; }

std::string csv_text(const std::string& text) {
  // A spreadsheet would run text that starts like a formula.
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0;
  if (!is_formula && text.find_first_of(",;\"\t\r\n") == text.npos) return text;
  std::string field = is_formula ? "\"'" : "\"";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

std::string to_csv(std::span<const Table> tables) {
  std::vector<std::string> header;
  std::set<std::string> known;
  std::vector<std::map<std::string, std::string>> records;
  const auto put = [&](const std::string& column, std::string text) {
    if (known.insert(column).second) header.push_back(column);
    records.back()[column] = std::move(text);
  };
  for (const Table& table : tables) {
    for (const std::vector<Field>& row : table.rows) {
      records.emplace_back();
      for (size_t i = 0; i < row.size(); ++i) {
        const Column& column = table.columns[i];
        put(csv_text(column.name),
            column.is_text() ? csv_text(row[i].text) : csv_number(row[i].value));
        if (column.kind != Column::Kind::estimate) continue;
        put(csv_text(column.name + "_std_error"), csv_number(row[i].std_error));
        if (!table.stands_alone) continue;
        put(csv_text(column.name + "_low_95"), csv_number(row[i].value - row[i].half_width));
        put(csv_text(column.name + "_high_95"), csv_number(row[i].value + row[i].half_width));
        put(csv_text(column.name + "_best"), row[i].is_best ? "true" : "false");
        put(csv_text(column.name + "_remark"), csv_text(row[i].remark()));
      }
    }
  }
  std::string text = fmt::format("{}\n", fmt::join(header, ","));
  for (auto& record : records) {
    for (const std::string& column : header) text += record[column] + ',';
    text.back() = '\n';
  }
  return text;
}

}  // namespace headbench::reports
