#include <fmt/ranges.h>

#include "harness/cli/arguments.hpp"
#include "harness/cli/commands/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/metrics/evidence.hpp"
#include "harness/run/run.hpp"
#include "reports/formats/formats.hpp"

namespace headbench::cli {
namespace {

Syntax forecast_syntax() {
  return {
      .usage = "forecast --dataset SPEC [--head SPEC] --out FILE [options]",
      .purpose =
          "Trains a head on all the data, and writes scenarios or quantiles past the last value.",
      .flags = with_run_flags(
          {{"dataset", "SPEC", "the data, such as csv:path=FILE"},
           {"head", "SPEC", "the head to train (default quantile:mode=whole)"},
           {"out", "FILE", "the CSV file to write"},
           {"quantiles", "LIST", "write these in place of scenarios, as in 0.05+0.5+0.95"},
           {"db", "FILE",
            "results whose inputs --out must spare (default results.db, if it is there)"}},
          {"plugin-dir", "context", "horizon", "samples", "seed", "threads", "timeout"})};
}

std::vector<double> read_levels(const std::string& list, size_t draws) {
  std::vector<double> levels = parse_levels(list);
  for (const double level : levels) {
    const double needed = std::ceil(1 / std::min(level, 1 - level) - 1.001);
    if (needed > static_cast<double>(draws)) {
      throw InputError("{} draws do not reach the quantile {}; raise --samples to {} or more",
                       draws, level, needed);
    }
  }
  return levels;
}

std::string header_line(const run::ForecastStep& step, const std::vector<double>& levels) {
  std::string line = step.series.empty() ? "time" : "series,time";
  for (const double level : levels) line += fmt::format(",q{}", level);
  for (size_t draw = 1; levels.empty() && draw <= step.draws.size(); ++draw)
    line += fmt::format(",scenario_{}", draw);
  return line + '\n';
}

std::string row_line(run::ForecastStep step, const std::vector<double>& levels) {
  std::vector<double> values = std::move(step.draws);
  if (!levels.empty()) {
    std::ranges::sort(values);
    const metrics::Sorted sorted{std::exchange(values, {})};
    for (const double level : levels) values.push_back(sorted.quantile(level));
  }
  std::string line = step.series.empty() ? "" : reports::csv_text(step.series) + ',';
  line += reports::csv_text(step.time);
  for (const double value : values) {
    // Further digits would be rounding noise, which could carry a value past a bound.
    const double digits =
        std::floor(std::log10(std::abs(value))) - std::ceil(std::log10(4 * step.resolution)) + 1;
    line += fmt::format(",{:.{}g}", value, static_cast<int>(std::clamp(digits, 6.0, 17.0)));
  }
  return line + '\n';
}

}  // namespace

ExitStatus forecast_command(const Words& words) {
  const Arguments arguments(forecast_syntax(), words);
  for (const char* flag : {"dataset", "out"}) arguments.required(flag);
  suite::RunOptions options = apply_flags(arguments);
  if (options.heads.empty()) options.heads = {{"quantile", {{"mode", "whole"}}}};
  if (options.heads[0].plugin == "all") throw InputError("a forecast needs one head; name it");
  const auto list = arguments.get("quantiles");
  const std::vector<double> levels =
      list ? read_levels(*list, options.sizes.samples) : std::vector<double>{};
  const catalog::Catalog catalog = discover(options);
  std::vector<Plugin> datasets = catalog.configure(options.datasets, PluginKind::dataset);
  run::StoredFiles().name_datasets(datasets);
  const Plugin& dataset = datasets.at(0);
  const Plugin head = catalog.configure(options.heads, PluginKind::head).at(0);
  const std::string out = *arguments.get("out");
  InputFiles inputs = dataset.files();
  inputs.merge(head.files());
  if (arguments.has("db") || store::is_results_file(options.db))
    inputs.merge(run::StoredFiles(store::Store(options.db)).all());
  check_output(out, inputs);  // before training, which may take minutes

  std::string text;
  size_t rows = 0;
  try {
    run::forecast(dataset, head, options, [&](run::ForecastStep step) {
      if (rows++ == 0) text = header_line(step, levels);
      text += row_line(std::move(step), levels);
    });
  } catch (const PluginFailure& failure) {
    fmt::print(stderr, "headbench: the forecast failed: {}\n", printable(failure.what()));
    return failed;
  }
  write_file(out, text, inputs);
  fmt::print(stderr, "wrote {} rows to {}\n", rows, printable(out));
  return fine;
}

}  // namespace headbench::cli
