// An array of tables, each with its rows as objects, at full precision.
#include <nlohmann/json.hpp>

#include "reports/formats/formats.hpp"

namespace headbench::reports {
namespace {
using Json = nlohmann::ordered_json;

// NaN is written as null.
Json value_of(const Field& field, const Column& column, bool has_remark) {
  if (column.is_text()) return field.text;
  if (column.kind != Column::Kind::estimate) return field.value;
  Json score{{"value", field.value},
             {"std_error", field.std_error},
             {"low_95", field.value - field.half_width},
             {"high_95", field.value + field.half_width},
             {"best", field.is_best}};
  if (has_remark) score["remark"] = field.remark();
  return score;
}

}  // namespace

std::string to_json(std::span<const Table> tables) {
  Json all = Json::array();
  for (const Table& table : tables) {
    Json rows = Json::array();
    for (const std::vector<Field>& row : table.rows) {
      Json& object = rows.emplace_back();
      for (size_t i = 0; i < row.size(); ++i) {
        object[table.columns[i].name] = value_of(row[i], table.columns[i], table.stands_alone);
      }
    }
    all.push_back({{"title", table.title},
                   {"subtitle", table.subtitle},
                   {"rows", rows},
                   {"notes", table.notes}});
  }
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace headbench::reports
