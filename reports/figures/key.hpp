#pragma once

#include "reports/figures/frame.hpp"
#include "reports/figures/plot.hpp"

namespace headbench::reports {

// In columns under the axes. gnuplot's own would be no taller than they are, and run off the side.
class PlotKey {
 public:
  PlotKey(const Plot& plot, double width);

  double height() const {
    return rows_ == 0 ? 0 : line_height * (static_cast<double>(rows_) + 0.4);
  }
  std::string commands(const Frame& frame) const;

 private:
  std::vector<const Layer*> entries_;
  size_t rows_ = 0, columns_ = 0;
  double column_width_ = 0;
};

}  // namespace headbench::reports
