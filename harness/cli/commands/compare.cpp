#include <fmt/format.h>

#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::cli {

ExitStatus compare_command(const Words& words) {
  const Arguments arguments(
      {.usage = "compare HEAD HEAD [options]",
       .purpose =
           "Gives two heads' paired difference on every metric, and says what is wrong with each.\n"
           "A sweep's name stands for its best variant on validation.",
       .flags = {db_flag,
                 label_flag,
                 format_flag,
                 {"dataset", "NAME", "a dataset to compare on", true},
                 select_flag},
       .fewest_operands = 2,
       .most_operands = 2},
      words);
  const reports::Format format = format_of(arguments);
  const auto leaderboards =
      read_leaderboards(store::Store(db_of(arguments)), arguments.get("label"),
                        selection_of(arguments), {arguments.all("dataset")});
  const Words& heads = arguments.operands();
  std::vector<reports::Table> tables;
  for (const auto& result : analysis::head_to_head(leaderboards, heads[0], heads[1]))
    tables.push_back(reports::comparison_table(result));
  fmt::print("{}", format.render(tables));
  return fine;
}

}  // namespace headbench::cli
