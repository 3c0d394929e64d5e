// Between a cell and its rows.
#pragma once

#include <nlohmann/json.hpp>

#include "harness/common/text.hpp"
#include "harness/model/cell.hpp"
#include "harness/model/examples.hpp"
#include "harness/store/sqlite.hpp"

namespace headbench::store {

void insert_cell(const Database& database, const Cell& cell, const Examples& examples);

// With all that hangs off it.
void delete_cell(const Database& database, const CellKey& key);

Examples read_examples(const Database& database, const CellKey& key);

// Reads the cells that a query chooses, any number of times.
class CellReader {
 public:
  // `source` follows FROM, as in "cell WHERE label = ?". With `overall`, cells come with the
  // overall scores of those metrics alone.
  CellReader(const Database& database, const std::string& source,
             std::optional<Words> overall = {});

  template <class... Values>
  std::vector<Cell> read(const Values&... values) {
    cells_.with(values...);
    return read_all();
  }

 private:
  std::vector<Cell> read_all();
  std::vector<MetricScores> read_metrics(int64_t cell);

  std::optional<Words> overall_;
  Statement cells_, metrics_, scores_;
  // Most cells repeat the texts of others, and parsing them would take most of the time.
  std::map<std::string, std::optional<TaskId>> tasks_;
  std::map<std::string, Recipe> recipes_;
  std::map<std::string, Origin> origins_;
  std::map<std::string, Facts> facts_;
};

// `source` follows FROM, and takes the label.
std::vector<CellInputs> read_inputs(const Database& database, const std::string& source,
                                    const std::string& label);

// JSON, in which bytes that are not UTF-8 are replaced.
template <class Value>
std::string json_text(const Value& value) {
  return nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace headbench::store
