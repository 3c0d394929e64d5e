// What every report format is made from.
#pragma once

#include <cmath>
#include <span>
#include <string>
#include <vector>

namespace headbench::reports {

// What people see above a column, or above several.
struct Heading {
  std::string text = {};
  std::string latex = {};  // the user's own, in place of the text
  std::string unit = {};   // such as "×1000"
  std::string goal = {};   // where good values lie: "↓", "→ 0.9"

  std::string with_unit() const { return unit.empty() ? text : text + " " + unit; }
  // All that follows the name, each part after a space.
  std::string tail() const {
    return (unit.empty() ? "" : " " + unit) + (goal.empty() ? "" : " " + goal);
  }
  bool operator==(const Heading&) const = default;
};

struct Column {
  enum class Kind {
    key,          // text that names the row
    text,         // other text
    number,       // shown with `digits` decimals
    figure,       // shown with `digits` significant ones
    seconds,      // with two significant digits, or one where they are few
    probability,  // a p-value
    estimate      // shown to the digits that its standard error supports
  };

  std::string name;
  Kind kind = Kind::text;
  int digits = 0;
  bool shows_error = false;
  bool is_detail = false;  // for files alone: on a screen the notes say it
  Heading heading = {};    // without a text, it shows the name
  Heading group = {};      // above it and its neighbours that have the same
  std::string term = {};   // of the glossary, if not its name

  bool is_text() const { return kind == Kind::key || kind == Kind::text; }
};

struct Field {
  std::string text = {};  // if not empty, it stands in place of the number
  double value = NAN;
  double std_error = NAN;
  double half_width = NAN;  // of the 95% interval, which follows ±
  bool is_best = false;     // or tied with the best
  bool is_wild = false;     // of a head that diverges, and so no guide to the column's rounding
  bool is_older = false;    // than its neighbours, where no column says so
  std::string latex = {};   // as in Heading
  std::string link = {};    // within a page

  // For programs: why it has no score, or what is amiss with the one it has.
  std::string remark() const { return text.empty() && is_older ? "older" : text; }
};

struct Table {
  std::string title, subtitle;
  std::vector<Column> columns = {};
  std::vector<std::vector<Field>> rows = {};
  std::vector<std::string> notes = {};      // what the numbers say
  std::vector<std::string> footnotes = {};  // how to read them
  std::vector<size_t> breaks = {};          // rows that have a rule above them
  // It has no groups, so formats without bold must mark the best scores, and say why any is
  // missing.
  bool stands_alone = false;

  bool has(bool Field::* trait) const;
  // With those on the marks that it has.
  std::vector<std::string> all_footnotes(const std::string& best_mark) const;
  // For people: hides the columns that hold nothing, and returns their names.
  std::vector<std::string> hide_empty_columns();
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
  size_t padding =
      0;  // digits by which the error is shorter than its column's, or points would not align
};

// For documents: without the details.
struct RoundedTable {
  explicit RoundedTable(const Table& table);

  std::vector<Column> columns;
  std::vector<std::vector<Rounded>> rows;

  // Tables that each fit `room`, given each column's width. All have the keys.
  std::vector<RoundedTable> split(std::span<const size_t> widths, size_t room) const;

  // Neighbours with one group, or without.
  struct Span {
    size_t first, count;
  };
  // None if no column has a group.
  std::vector<Span> spans() const;

 private:
  RoundedTable() = default;
};

// As one paragraph, which also explains any bold.
std::string footnotes_of(const Table& table);

}  // namespace headbench::reports
