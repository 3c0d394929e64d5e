// When the clocks of a place change, in any year.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "parse/dates.hpp"

namespace headbench::csv {

class Zone {
 public:
  // `at` is in UTC. `before` and `after` are how far the local clock is ahead of it.
  struct Change {
    Time at, before, after;
  };

  explicit Zone(const std::string& iana_name);

  Time offset_at(Time utc) const;

  // Those that may affect the local times from `first` to `last`.
  std::span<const Change> changes_near(Time first, Time last) const;

  std::string name;

 private:
  std::vector<Change> changes_;  // the first only gives the oldest offset
};

}  // namespace headbench::csv
