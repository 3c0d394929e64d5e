// From the flags of `report` to what it shows.
#pragma once

#include "harness/cli/stored_results.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::cli {

struct Chosen {
  Leaderboards leaderboards;
  reports::View view;
  std::optional<analysis::CurveOption> curve;
};

// Throws InputError for a flag that fits nothing in the results.
Chosen choose_from(const store::Store& store, const Arguments& arguments,
                   const reports::Format& format);

}  // namespace headbench::cli
