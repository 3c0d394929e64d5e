// What every report format is made from.
#pragma once

#include <cmath>
#include <span>
#include <string>
#include <vector>

namespace headbench::reports {

struct Column {
  enum class Kind {
    key,          // text that names the row
    text,         // other text
    number,       // shown with `digits` decimals
    figure,       // shown with `digits` significant ones
    probability,  // a p-value
    estimate      // shown to the digits that its standard error supports
  };

  std::string name;
  Kind kind = Kind::text;
  int digits = 0;
  bool shows_error = false;
  bool is_detail = false;  // for files alone: on a screen the notes say it
  std::string goal = {};   // where good values lie, after the name: "↓", "→ 0.9"

  std::string heading() const { return goal.empty() ? name : name + " " + goal; }
  bool is_text() const { return kind == Kind::key || kind == Kind::text; }
};

struct Field {
  std::string text = {};  // if not empty, it stands in place of the number
  double value = NAN;
  double std_error = NAN;
  double half_width = NAN;  // of the 95% interval, which follows ±
  bool is_best = false;     // or tied with the best
  bool is_wild = false;     // of a head that diverges, and so no guide to the column's rounding
};

struct Table {
  std::string title, subtitle;
  std::vector<Column> columns = {};
  std::vector<std::vector<Field>> rows = {};
  std::vector<std::string> notes = {};      // what the numbers say
  std::vector<std::string> footnotes = {};  // how to read them
  std::vector<size_t> breaks = {};          // rows that have a rule above them
};

// With an empty line between them.
inline std::string one_after_another(std::span<const Table> tables,
                                     std::string (*print)(const Table&)) {
  std::string text;
  for (const Table& table : tables) text += (text.empty() ? "" : "\n") + print(table);
  return text;
}

// A field as people read it, rounded alike in every format.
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
