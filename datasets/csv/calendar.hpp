// The local time of any place in a series, whether or not the file has a row there.
#pragma once

#include "grid.hpp"

namespace headbench::csv {

class Calendar {
 public:
  Calendar(const Grid& grid, const Series& series) : grid_(grid), rows_(series.rows) {}

  // Needs a time column.
  Time local_time(size_t place) const { return moment(place).local; }

  // As in hb_series, with seasons that start at local midnight, on Monday or in January.
  std::vector<uint32_t> clock() const;

  // In ISO 8601; without a time column, the row's number from 1.
  std::string label(size_t place) const;

 private:
  struct Moment {
    Time local;
    Offset offset;
  };

  Moment moment(size_t place) const;

  const Grid& grid_;
  const Rows& rows_;
};

}  // namespace headbench::csv
