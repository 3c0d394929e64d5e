#pragma once

#include "harness/analysis/entry.hpp"

namespace headbench::gate {

// How much longer the night takes than the baseline's cells on like hardware, as a phrase, or
// nothing if that is too little to report.
std::string slowdown(const analysis::Entry& baseline, const analysis::Entry& night);

}  // namespace headbench::gate
