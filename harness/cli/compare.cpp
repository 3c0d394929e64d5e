#include <fmt/core.h>

#include "harness/cli/commands.hpp"
#include "reports/comparison.hpp"
#include "reports/formats.hpp"

namespace headbench::cli {

int compare(const Words& words) {
  const Arguments arguments(
      {.usage = "compare HEAD HEAD [options]",
       .purpose =
           "Gives two heads' paired difference on every metric, and says what is wrong with each.",
       .flags = {db_flag, label_flag, format_flag},
       .fewest_operands = 2,
       .most_operands = 2},
      words);
  const reports::Format& format = reports::find_format(arguments.get("format").value_or("table"));
  const auto leaderboards = read_leaderboards(db_of(arguments), arguments.get("label"));
  const Words& heads = arguments.operands();
  fmt::print("{}", format.render(reports::comparison_tables(leaderboards, heads[0], heads[1])));
  return fine;
}

}  // namespace headbench::cli
