// The parts of the page, as HTML.
#pragma once

#include "reports/figures/report.hpp"

namespace headbench::reports::page {

using Images = std::map<const Plot*, std::string>;

// Behind its summary, until it is clicked or printed.
std::string folded(const std::string& summary, const std::string& body, bool is_open = false);

std::string figure(const Figure& figure, const Images& images);
// Side by side, as far as there is room.
std::string gallery(std::span<const Figure> figures, const Images& images);

// The manual's words on each of these terms that it has.
std::string explain(const Words& terms, std::span<const Region> regions = {});
// The metrics and marks that a table shows.
Words terms_of(const Table& table);

std::string what_was_run(const Report& report);
std::string gate_verdict(const Report& report);
// The gate's alarms on one dataset.
std::string alarms_on(const Report& report, const std::string& dataset);
std::string dataset_section(const Report& report, size_t index, const Images& images);
std::string how_to_reproduce(const Report& report);

}  // namespace headbench::reports::page
