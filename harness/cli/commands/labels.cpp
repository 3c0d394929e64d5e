#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"

namespace headbench::cli {

ExitStatus labels_command(const Words& words) {
  const Arguments arguments({.usage = "labels [options]",
                             .purpose = "Lists the runs in a results file, the oldest first.",
                             .flags = {db_flag, format_flag}},
                            words);
  const reports::Format format = format_of(arguments);
  const store::Store store(db_of(arguments));
  require_nights(store);
  using Kind = reports::Column::Kind;
  reports::Table table{.title = "Labels", .columns = {{"label", Kind::key}, {"kind"}, {"started"}}};
  for (const char* count : {"datasets", "heads", "cells", "failed", "missing"})
    table.columns.push_back({count, Kind::number});
  for (const store::LabelSummary& one : store.label_summaries()) {
    auto& row = table.rows.emplace_back(std::vector<reports::Field>{
        {one.label}, {one.is_trial ? "trial" : "night"}, {one.started}});
    for (const size_t count : {one.datasets, one.heads, one.cells, one.failed, one.missing})
      row.push_back({.value = static_cast<double>(count)});
  }
  fmt::print("{}", format.render(std::array{table}));
  return fine;
}

}  // namespace headbench::cli
