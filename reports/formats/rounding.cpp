#include <algorithm>

#include <fmt/format.h>

#include "reports/formats/table.hpp"

namespace headbench::reports {
namespace {

// Enough to show the first digit of the column's median standard error.
int decimals_of(const Table& table, size_t index) {
  const Column& column = table.columns[index];
  if (column.kind != Column::Kind::estimate) return column.digits;
  std::vector<double> errors;
  for (const auto& row : table.rows) {
    if (row[index].is_wild) continue;
    // A smaller error than this is that of rounding.
    const double size = std::abs(row[index].value);
    const double error = row[index].std_error > 1e-12 * size ? row[index].std_error : size / 100;
    if (error > 0) errors.push_back(error);
  }
  if (errors.empty()) return 3;
  std::ranges::sort(errors);
  return std::max(0,
                  -static_cast<int>(std::floor(std::log10(errors[(errors.size() - 1) / 2] / 2))));
}

std::string number(double value, int decimals) {
  if (std::abs(value) < std::pow(10, -decimals) / 2) value = 0;  // not "-0.00"
  const bool is_extreme = decimals > 9 || std::abs(value) >= 1e10;
  return is_extreme ? fmt::format("{:.2e}", value) : fmt::format("{:.{}f}", value, decimals);
}

std::string significant(double value, int digits) {
  if (value == 0) return "0";
  return number(
      value, std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value))))));
}

Rounded round_field(const Field& field, const Column& column, int decimals) {
  if (!field.text.empty() || !std::isfinite(field.value)) return {field.text};
  if (column.kind == Column::Kind::figure) return {significant(field.value, column.digits)};
  if (column.kind == Column::Kind::seconds)
    return {significant(field.value, field.value < 0.01 ? 1 : 2)};
  if (column.kind == Column::Kind::probability) {
    return {field.value < 0.001 ? "<0.001" : number(field.value, 3)};
  }
  const auto show = [&](double value) {
    const bool is_long =
        field.is_wild && std::abs(value) >= std::pow(10, std::max(5 - decimals, 2));
    return is_long ? fmt::format("{:.1e}", value) : number(value, decimals);
  };
  const std::string value = (field.is_older ? "†" : "") + show(field.value);
  if (!column.shows_error || !std::isfinite(field.half_width)) return {value};
  const bool has_exponent = value.find('e') != value.npos;
  return {value, has_exponent ? fmt::format("{:.1e}", field.half_width) : show(field.half_width)};
}

std::vector<Rounded> round_column(const Table& table, size_t index) {
  const int decimals = decimals_of(table, index);
  std::vector<Rounded> fields;
  fields.reserve(table.rows.size());
  for (const auto& row : table.rows) {
    fields.push_back(round_field(row[index], table.columns[index], decimals));
    fields.back().field = &row[index];
  }
  size_t longest = 0;
  for (const Rounded& field : fields)
    longest = std::max(longest, field.field->is_wild ? 0 : field.error.size());
  for (Rounded& field : fields) {
    if (!field.error.empty()) field.padding = longest - std::min(longest, field.error.size());
  }
  return fields;
}

}  // namespace

RoundedTable::RoundedTable(const Table& table) : rows(table.rows.size()) {
  for (size_t index = 0; index < table.columns.size(); ++index) {
    const Column& column = table.columns[index];
    if (column.is_detail) continue;
    columns.push_back(column);
    if (column.heading.text.empty()) columns.back().heading.text = column.name;
    for (size_t row = 0; Rounded & rounded : round_column(table, index)) {
      rows[row++].push_back(std::move(rounded));
    }
  }
}

}  // namespace headbench::reports
