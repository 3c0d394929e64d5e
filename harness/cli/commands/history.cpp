#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "harness/common/errors.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::cli {

ExitStatus history_command(const Words& words) {
  const Arguments arguments(
      {.usage = "history HEAD [options]",
       .purpose = "Shows a head's metric over the nights, when it changed, and what changed then.",
       .flags = {db_flag,
                 {"dataset", "NAME", "a dataset to show (default: all)", true},
                 {"metric", "NAME", "the metric to show (default: the one that ranks)"},
                 format_flag},
       .fewest_operands = 1,
       .most_operands = 1},
      words);
  const reports::Format format = format_of(arguments);
  const store::Store store(db_of(arguments));
  const std::string& head = arguments.operands()[0];
  const std::string metric = arguments.get("metric").value_or("");
  const Words known = store.datasets_of(head);
  if (known.empty()) {
    if (store.heads().empty()) throw NothingToCompare("there are no results; use headbench run");
    throw InputError("these results have no head '{}'; {}", head, suggest(head, store.heads()));
  }
  std::vector<reports::Table> tables;
  bool has_scores = false;
  for (const std::string& dataset : arguments.has("dataset") ? arguments.all("dataset") : known) {
    if (std::ranges::count(known, dataset) == 0) {
      throw InputError("{} was never run on '{}'; {}", head, dataset, suggest(dataset, known));
    }
    const gate::History past = gate::read_history(store, store.nights(), dataset, head, metric);
    for (const auto& point : past.points) has_scores |= !std::isnan(point.estimate.value);
    tables.push_back(reports::history_table(past));
  }
  if (!has_scores && !metric.empty()) {
    throw InputError("{} has no metric '{}'; see headbench report --metric all", head, metric);
  }
  fmt::print("{}", format.render(tables));
  return fine;
}

}  // namespace headbench::cli
