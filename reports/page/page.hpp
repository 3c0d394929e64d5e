#pragma once

#include "reports/figures/report.hpp"

namespace headbench::reports {

// A page draws no more, so that it stays quick to open.
inline constexpr size_t most_datasets_drawn = 24;

// A whole report as one HTML file.
std::string report_page(const Report& report);

// These tables, each with its figure if that has panels.
std::string curves_page(std::span<const Table> tables, std::span<const Figure* const> figures);

}  // namespace headbench::reports
