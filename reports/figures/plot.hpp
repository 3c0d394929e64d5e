// Writes the gnuplot commands for one set of axes.
#pragma once

#include <string>
#include <vector>

namespace headbench::reports {

// A gnuplot string that holds just this text: no backtick, quote or macro in it can act.
std::string gnuplot_text(const std::string& text);

struct Range {
  double low, high;

  double width() const { return high - low; }

  // Wider by this share at each end, and never empty.
  Range padded(double share) const;
  void include(double value);
};

using Points = std::vector<std::vector<double>>;  // an empty point, or one with NaN, lifts the pen

class Plot {
 public:
  Plot(const std::string& x_label, const std::string& y_label);

  void set(const std::string& setting) { settings_ += "set " + setting + '\n'; }
  void set_range(char axis, Range range);
  void set_sparse_range(char axis, Range range);

  // Shades and names the part of an axis that lies in `shown`.
  void shade(char axis, Range part, Range shown, const std::string& name);

  // `style` follows "with". A layer with a name has a line in the key.
  void add(const Points& points, const std::string& style, const std::string& name = "");

  size_t key_lines() const { return key_lines_; }
  std::string script() const;

 private:
  std::string settings_, data_;
  std::vector<std::string> layers_;
  size_t key_lines_ = 0, shaded_ = 0;
};

}  // namespace headbench::reports
