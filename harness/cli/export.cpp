#include "harness/exchange/export.hpp"

#include <fmt/format.h>

#include "harness/cli/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"

namespace headbench::cli {

int export_task(const Words& words) {
  Syntax syntax{
      .usage = "export --dataset SPEC --out DIR [options]",
      .purpose = "Writes a dataset's windows as .npy files, for a forecaster that runs elsewhere.",
      .flags = {{"dataset", "SPEC", "the dataset (default double-well)"},
                {"out", "DIR", "a new or empty folder"},
                {"answers", "", "also write test_future.npy"},
                plugin_dir_flag}};
  add_number_flags(syntax,
                   {"context", "horizon", "contexts", "samples", "truth-samples", "data-seed"});
  const Arguments arguments(syntax, words);
  const auto folder = arguments.get("out");
  if (!folder) throw InputError("--out is missing; usage: headbench {}", syntax.usage);
  evaluation::RunOptions options{
      .datasets = {host::parse_spec(arguments.get("dataset").value_or("double-well"))}};
  take_numbers(arguments, options);
  const Words folders = arguments.all("plugin-dir");
  const Shape shape = exchange::export_task(options, discover({folders.begin(), folders.end()}),
                                            *folder, arguments.has("answers"));
  fmt::print(
      "Save draws of shape ({0}) for {1}/test_context.npy, then:\n  headbench score {1} "
      "SAMPLES.npy --name NAME\n",
      fmt::join(shape, ", "), printable(*folder));
  return fine;
}

}  // namespace headbench::cli
