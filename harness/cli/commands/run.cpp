#include "harness/run/run.hpp"
#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "harness/common/errors.hpp"
#include "harness/run/environment.hpp"

namespace headbench::cli {

ExitStatus run_command(const Words& words) {
  const Arguments arguments(
      {.usage = "run [SUITE] [--dataset SPEC]... [--head SPEC]... [options]",
       .purpose =
           "Trains each head on each dataset, scores its draws and stores the results. With no "
           "head\n"
           "or dataset, compares mse, gaussian, mdn and ddpm on double-well.\n"
           "A SPEC is NAME or NAME:key=value,key=value, where NAME may be the path of a .so.\n"
           "A SUITE is a TOML file or a shipped suite's name; options given here override it.",
       .flags = run_flags(),
       .most_operands = 1},
      words);
  const Words& suite = arguments.operands();
  suite::RunOptions options =
      apply_flags(arguments, suite.empty() ? suite::RunOptions() : suite::read_suite(suite[0]));
  if (options.label.empty()) {
    if (options.shard) throw InputError("shards must share a label; give each the same --label");
    run::label_as_trial(options);
  }
  const size_t failures = run::run_all(options, discover(options));
  if (options.shard) {
    print_log_line("this shard is stored in " + options.db.string());
  } else {
    show_stored(options.db, options.label);
  }
  return failures > 0 ? failed : fine;
}

}  // namespace headbench::cli
