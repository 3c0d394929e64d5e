#include <fmt/ranges.h>

#include "harness/cli/arguments.hpp"
#include "harness/cli/commands/commands.hpp"
#include "harness/exchange/exchange.hpp"

namespace headbench::cli {

ExitStatus export_command(const Words& words) {
  const Arguments arguments(
      {.usage = "export --dataset SPEC --out DIR [options]",
       .purpose = "Writes a dataset's windows as .npy files, for a forecaster that runs elsewhere.",
       .flags =
           with_run_flags({{"dataset", "SPEC", "the dataset (default double-well)"},
                           {"out", "DIR", "a new or empty folder"},
                           {"answers", "", "also write test_future.npy"},
                           {"test-only", "", "leave out the windows for training and validation"}},
                          {"plugin-dir", "context", "horizon", "contexts", "samples",
                           "truth-samples", "data-seed"})},
      words);
  const std::string folder = arguments.required("out");
  suite::RunOptions options = apply_flags(arguments);
  if (options.datasets.empty()) options.datasets = {{"double-well"}};
  const Shape shape = exchange::export_task(
      options, discover(options), folder, {!arguments.has("test-only"), arguments.has("answers")});
  fmt::print(
      "Save draws of shape ({0}) for {1}/test_context.npy, then:\n"
      "  headbench score {1} SAMPLES.npy --name NAME\n",
      fmt::join(shape, ", "), printable(folder));
  return fine;
}

}  // namespace headbench::cli
