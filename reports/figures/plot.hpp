// What a figure shows, apart from how it is drawn.
#pragma once

#include "reports/figures/axis.hpp"
#include "reports/figures/ink.hpp"

namespace headbench::reports {

enum class Marks {
  line,
  thin_line,
  dashes,
  area,    // under a line
  band,    // from low to high
  points,  // with any intervals
  joined_points,
  stems,  // whose y is a chance, with 1 at the top
  rings,
  crosses  // along the top
};

struct Layer {
  std::string series;  // in the key and the CSV file; one without a name is in neither
  Marks marks;
  Ink ink;
  Points points;
  bool is_in_key = false;
  size_t row = 0;
};

struct Shade {
  Range part;
  std::string name = {};
};

// One set of axes.
struct Plot {
  std::string title;
  Axis x, y;
  std::vector<Layer> layers = {};
  std::vector<Shade> x_shades = {}, y_shades = {};  // the names of the first are shown
  Words rows = {};  // from the top; if there are any, each has the whole of y to itself
  bool has_grid = false;
};

struct Figure {
  enum class Shape {
    single,  // one panel, in which heads are compared
    small,   // many panels, of a simulator
    wide     // many panels, against dates or nights
  };

  std::string name;  // of its files
  std::string title;
  std::string caption;  // what the marks are, and how to read them
  Shape shape = Shape::single;
  std::vector<Plot> panels = {};
};

// A row for each point of each named layer.
std::string numbers_of(const Figure& figure);

}  // namespace headbench::reports
