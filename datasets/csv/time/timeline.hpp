// Reads a time column, and moves it to a clock on which it is evenly spaced, in spite of offsets
// and clock changes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parse/table.hpp"
#include "time/zone.hpp"

namespace headbench::csv {

using Offset = std::chrono::duration<int16_t, std::ratio<60>>;  // from UTC

struct Timeline {
  std::vector<Time> times;      // one for each of the table's rows
  bool counts = false;          // steps rather than dates
  std::string note;             // for the log: the clock changes that were undone
  std::vector<Offset> offsets;  // what turns each time into local time; empty if it is that already
  std::optional<Zone> zone;     // where known, it gives the offsets of other times
};

// Dates, Unix times, serial days or counts, as they are written.
Timeline parse_times(const TextColumn& cells, DateOrder order);

// `timezone` is an IANA name, or empty to go by the file. A row without a value in an hour that the
// clocks skip is taken out of its series.
Timeline make_even(Timeline written, Table& table, const std::string& timezone);

}  // namespace headbench::csv
