#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "harness/exchange/exchange.hpp"
#include "harness/run/environment.hpp"

namespace headbench::cli {

ExitStatus score_command(const Words& words) {
  const Arguments arguments(
      {.usage = "score DIR SAMPLES.npy --name NAME [options]",
       .purpose = "Scores contexts x draws x horizon, made elsewhere for an exported task.",
       .flags = with_run_flags(
           {{"name", "NAME", "the head's name on the leaderboard"},
            {"label", "TEXT", "the run that it joins (default: the time)"},
            {"seed", "N", "tells apart several files of one head (default 0)"},
            {"replace", "", "replace this seed's scores, or a trained head of this name"}},
           {"db", "plugin-dir"}),
       .fewest_operands = 2,
       .most_operands = 2},
      words);
  const exchange::Submission submission{arguments.required("name"), arguments.operands()[0],
                                        arguments.operands()[1]};
  suite::RunOptions options = apply_flags(arguments);
  if (options.label.empty()) run::label_as_trial(options);
  const size_t failures = exchange::score_draws(submission, options, discover(options));
  show_stored(options.db, options.label);
  return failures > 0 ? failed : fine;
}

}  // namespace headbench::cli
