#pragma once

#include "reports/entry.hpp"

namespace headbench::reports {

// How much longer the candidate takes than the baseline's cells on like hardware, as a phrase, or
// nothing if that is too little to report.
std::string slowdown(const Entry& baseline, const Entry& candidate);

}  // namespace headbench::reports
