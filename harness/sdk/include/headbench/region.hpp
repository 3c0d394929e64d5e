#pragma once

#include <string>

namespace headbench {

// Values with lower <= value < upper.
struct Region {
  std::string name;
  double lower, upper;
};

}  // namespace headbench
