// What every report format is made from.
#pragma once

#include <cmath>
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
};

struct Field {
  std::string text = {};  // if not empty, it stands in place of the number
  double value = NAN;
  double std_error = NAN;
};

struct Table {
  std::string title, subtitle;
  std::vector<Column> columns = {};
  std::vector<std::vector<Field>> rows = {};
  std::vector<std::string> notes = {};      // what the numbers say
  std::vector<std::string> footnotes = {};  // how to read them
};

}  // namespace headbench::reports
