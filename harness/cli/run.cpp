#include "harness/evaluation/run.hpp"

#include <fmt/core.h>

#include "harness/cli/night_commands.hpp"
#include "harness/common/text.hpp"
#include "harness/evaluation/suite.hpp"

namespace headbench::cli {

Syntax run_syntax() {
  Syntax syntax{
      .usage = "run [SUITE] [--dataset SPEC]... [--head SPEC]... [options]",
      .purpose =
          "Trains each head on each dataset, scores its draws and stores the results. With no "
          "head\n"
          "or dataset, compares mse, gaussian, mdn and ddpm on double-well.\n"
          "A SPEC is NAME or NAME:key=value,key=value, where NAME may be the path of a .so.\n"
          "A SUITE is a TOML file or a shipped suite's name; options given here override it.",
      .flags = {{"dataset", "SPEC", "a dataset to score on", true},
                {"head", "SPEC", "a head to score, or all", true},
                plugin_dir_flag,
                db_flag,
                {"label", "TEXT", "names the run; a rerun completes it (default: the time)"},
                {"shard", "I/N", "compute only the I-th of N shares of the cells; needs --label"},
                {"replace", "", "compute the label's cells afresh"},
                {"save-draws", "DIR", "keep each head's draws there, as .npy files"},
                {"in-process", "", "run plugins in this process, for a debugger"}},
      .most_operands = 1};
  add_number_flags(syntax);
  return syntax;
}

evaluation::RunOptions run_options_from(const Arguments& arguments) {
  evaluation::RunOptions options;
  if (!arguments.operands().empty()) options = evaluation::read_suite(arguments.operands()[0]);
  for (const auto& text : arguments.all("dataset"))
    options.datasets.push_back(host::parse_spec(text));
  for (const auto& text : arguments.all("head")) options.heads.push_back(host::parse_spec(text));
  for (const auto& folder : arguments.all("plugin-dir"))
    options.plugin_folders.emplace_back(folder);
  options.db = arguments.get("db").value_or(options.db);
  options.label = arguments.get("label").value_or(options.label);
  if (const auto shard = arguments.get("shard")) options.shard = evaluation::parse_shard(*shard);
  options.replace |= arguments.has("replace");
  options.in_process |= arguments.has("in-process");
  options.save_draws = arguments.get("save-draws").value_or(options.save_draws);
  take_numbers(arguments, options);
  return options;
}

int run(const Words& words) {
  const evaluation::RunOptions options = run_options_from(Arguments(run_syntax(), words));
  const evaluation::RunOutcome outcome =
      evaluation::run(options, discover(options.plugin_folders, options.timeout));
  if (options.shard) {
    fmt::print(stderr, "this shard is stored in {}\n", printable(options.db.string()));
  } else {
    show_stored(options.db, outcome.label);
  }
  return outcome.failed_cells > 0 ? failed : fine;
}

}  // namespace headbench::cli
