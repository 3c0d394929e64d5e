// Moves times to a clock on which they are evenly spaced, in spite of offsets and clock changes.
#pragma once

#include <string>
#include <vector>

#include "table.hpp"
#include "times.hpp"

namespace date {
class time_zone;
}

namespace headbench::csv {

struct Timeline {
  std::vector<Time> times;  // one for each of the table's rows
  bool counts = false;
  std::string note;             // for the log: the clock changes that were undone
  std::vector<Offset> offsets;  // what turns each time into local time; empty if it is that already
  const date::time_zone* zone = nullptr;  // where known, it gives the offsets of other times
};

// `timezone` is an IANA name, or empty to go by the file.
Timeline make_timeline(Times times, const Table& table, const std::string& timezone);

}  // namespace headbench::csv
