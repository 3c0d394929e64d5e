#include "harness/exchange/score.hpp"

#include "harness/cli/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/evaluation/plan.hpp"

namespace headbench::cli {

int score(const Words& words) {
  Syntax syntax{
      .usage = "score DIR SAMPLES.npy --name NAME [options]",
      .purpose = "Scores contexts x draws x horizon, made elsewhere for an exported task.",
      .flags = {{"name", "NAME", "the head's name on the leaderboard"},
                db_flag,
                {"label", "TEXT", "the run that it joins (default: the time)"},
                {"seed", "N", "tells apart several files of one head (default 0)"},
                {"replace", "", "replace what the label holds of this head and seed"},
                plugin_dir_flag},
      .fewest_operands = 2,
      .most_operands = 2};
  const Arguments arguments(syntax, words);
  const auto name = arguments.get("name");
  if (!name) throw InputError("--name is missing; usage: headbench {}", syntax.usage);
  evaluation::RunOptions options{
      .db = db_of(arguments),
      .label = arguments.get("label").value_or(evaluation::default_label()),
      .replace = arguments.has("replace")};
  take_numbers(arguments, options);
  const Words folders = arguments.all("plugin-dir");
  exchange::score({*name, arguments.operands()[0], arguments.operands()[1]}, options,
                  discover({folders.begin(), folders.end()}));
  show_stored(options.db, options.label);
  return fine;
}

}  // namespace headbench::cli
