#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "harness/common/errors.hpp"
#include "harness/exchange/exchange.hpp"
#include "harness/run/environment.hpp"

namespace headbench::cli {

namespace {

std::vector<double> given_levels(const Arguments& arguments) {
  if (!arguments.has("quantiles")) return {};
  std::vector<double> levels = parse_levels(*arguments.get("quantiles"));
  if (std::ranges::adjacent_find(levels, std::greater_equal()) != levels.end())
    throw InputError("--quantiles must ascend, as the file's second axis must");
  if (std::ranges::count(levels, 0.5) == 0)
    throw InputError(
        "no metric can rank --quantiles without 0.5; wql and sql need all of 0.1 to 0.9");
  return levels;
}

}  // namespace

ExitStatus score_command(const Words& words) {
  const Arguments arguments(
      {.usage = "score DIR SAMPLES.npy --name NAME [options]",
       .purpose = "Scores contexts x draws x horizon, made elsewhere for an exported task.",
       .flags = with_run_flags(
           {{"name", "NAME", "the head's name on the leaderboard"},
            {"quantiles", "LIST", "the file holds these in place of draws, as in 0.1+0.5+0.9"},
            {"label", "TEXT", "the run that it joins (default: the time)"},
            {"seed", "N", "tells apart several files of one head (default 0)"},
            {"replace", "", "replace this seed's scores, or a trained head of this name"}},
           {"db", "plugin-dir"}),
       .fewest_operands = 2,
       .most_operands = 2},
      words);
  const exchange::Submission submission{arguments.required("name"), arguments.operands()[0],
                                        arguments.operands()[1], given_levels(arguments)};
  suite::RunOptions options = apply_flags(arguments);
  if (options.label.empty()) run::label_as_trial(options);
  const size_t failures = exchange::score_draws(submission, options, discover(options));
  show_stored(options.db, options.label);
  return failures > 0 ? failed : fine;
}

}  // namespace headbench::cli
