// A table's fields as people read them, rounded alike in every format.
#pragma once

#include "reports/formats/table.hpp"

namespace headbench::reports {

struct Rounded {
  std::string text;
  std::string error = {};  // what follows ±, if anything
  const Field* field = nullptr;
};

std::vector<Rounded> round_column(const Table& table, size_t index);

// For documents: without the details.
struct RoundedTable {
  explicit RoundedTable(const Table& table);

  std::vector<Column> columns;
  std::vector<std::vector<Rounded>> rows;
};

// As one paragraph, which also explains any bold.
std::string footnotes_of(const Table& table);

}  // namespace headbench::reports
