#include <fmt/ranges.h>

#include "harness/catalog/variants.hpp"
#include "harness/cli/arguments.hpp"
#include "harness/cli/commands/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/forecast/forecast.hpp"
#include "harness/forecast/saved_model.hpp"
#include "harness/metrics/evidence.hpp"
#include "harness/run/stored_files.hpp"
#include "reports/formats/formats.hpp"

namespace headbench::cli {
namespace {

Syntax forecast_syntax() {
  return {
      .usage =
          "forecast --dataset SPEC [--head SPEC] [--save-model FILE | --model FILE] --out FILE "
          "[options]",
      .purpose =
          "Trains a head on all the data, and writes scenarios or quantiles past the last value.",
      .flags = with_run_flags(
          {{"dataset", "SPEC", "the data, such as csv:path=FILE"},
           {"head", "SPEC", "the head to train (default quantile:mode=whole)"},
           {"out", "FILE", "the CSV file to write"},
           {"save-model", "FILE", "also keep the trained head there"},
           {"model", "FILE", "use that kept head, and train nothing"},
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

std::string header_line(const forecast::Step& step, const std::vector<double>& levels) {
  std::string line = step.series.empty() ? "time" : "series,time";
  for (const double level : levels) line += fmt::format(",q{}", level);
  for (size_t draw = 1; levels.empty() && draw <= step.draws.size(); ++draw)
    line += fmt::format(",scenario_{}", draw);
  return line + '\n';
}

std::string row_line(forecast::Step step, const std::vector<double>& levels) {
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

Plugin chosen_head(const suite::RunOptions& options, const std::optional<saved::Model>& model,
                   const catalog::Catalog& catalog) {
  const auto given = options.heads.empty() ? std::nullopt : std::optional(options.heads[0]);
  if (model) return forecast::head_of(*model, given, catalog);
  return catalog
      .configure({given.value_or(catalog::Spec{"quantile", {{"mode", "whole"}}})}, PluginKind::head)
      .at(0);
}

}  // namespace

ExitStatus forecast_command(const Words& words) {
  const Arguments arguments(forecast_syntax(), words);
  for (const char* flag : {"dataset", "out"}) arguments.required(flag);
  suite::RunOptions options = apply_flags(arguments);
  if (!options.heads.empty() && catalog::is_all(options.heads[0]))
    throw InputError("a forecast needs one head; name it");
  const auto model_file = arguments.get("model"), to_save = arguments.get("save-model");
  if (model_file && to_save)
    throw InputError("--model trains nothing to save; leave out it or --save-model");
  const auto model =
      model_file ? std::optional(forecast::read_forecast_model(*model_file)) : std::nullopt;
  const auto list = arguments.get("quantiles");
  const std::vector<double> levels =
      list ? read_levels(*list, options.sizes.samples) : std::vector<double>{};
  const catalog::Catalog catalog = discover(options);
  std::vector<Plugin> datasets = catalog.configure(options.datasets, PluginKind::dataset);
  run::StoredFiles().name_datasets(datasets);
  const Plugin& dataset = datasets.at(0);
  const Plugin head = chosen_head(options, model, catalog);
  const std::string out = *arguments.get("out");
  InputFiles inputs = dataset.files();
  inputs.merge(head.files());
  if (model_file) inputs.insert(*model_file);
  if (arguments.has("db") || store::is_results_file(options.db))
    inputs.merge(run::StoredFiles(store::Store(options.db)).all());
  check_output(out, inputs);  // before training, which may take minutes

  forecast::Request request{dataset, head, options, model ? &*model : nullptr};
  if (to_save) {
    if (behind_links(*to_save) == behind_links(out))
      throw InputError("--out and --save-model name one file; choose two");
    check_output(*to_save, inputs);
    request.keep = [&](const saved::Model& made) { saved::write_model(*to_save, made, inputs); };
  }
  std::string text;
  size_t rows = 0;
  request.take = [&](forecast::Step step) {
    if (rows++ == 0) text = header_line(step, levels);
    text += row_line(std::move(step), levels);
  };
  try {
    forecast::draw(request);
  } catch (const PluginFailure& failure) {
    fmt::print(stderr, "headbench: the forecast failed: {}\n", printable(failure.what()));
    return failed;
  }
  write_file(out, text, inputs);
  fmt::print(stderr, "wrote {} rows to {}\n", rows, printable(out));
  return fine;
}

}  // namespace headbench::cli
