#include "harness/evaluation/forecast.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cstring>
#include <fstream>

#include "harness/cli/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "harness/host/settings.hpp"
#include "harness/metrics/evidence.hpp"
#include "headbench/abi/options.h"
#include "reports/formats.hpp"

namespace headbench::cli {
namespace {
namespace fs = std::filesystem;

Syntax syntax() {
  Syntax syntax{
      .usage = "forecast --dataset SPEC --head SPEC --out FILE [options]",
      .purpose =
          "Trains a head on all the data, and writes scenarios or quantiles past the last value.",
      .flags = {{"dataset", "SPEC", "the data, such as csv:path=FILE"},
                {"head", "SPEC", "the head to train"},
                {"out", "FILE", "the CSV file to write"},
                {"quantiles", "LIST", "write these in place of scenarios, as in 0.05+0.5+0.95"},
                plugin_dir_flag}};
  add_number_flags(syntax, {"context", "horizon", "samples", "seed", "threads", "timeout"});
  return syntax;
}

std::vector<double> read_levels(const std::string& list, size_t draws) {
  const host::OptionInfo option{
      .name = "quantiles", .type = HB_OPTION_REAL, .minimum = 1e-6, .maximum = 1 - 1e-6};
  Words words;
  boost::split(words, list, boost::is_any_of("+,"));
  std::vector<double> levels;
  for (const std::string& word : words) {
    const double level =
        levels.emplace_back(host::parse_setting(option, word, "each of --").number);
    const double needed = std::ceil(1 / std::min(level, 1 - level) - 1.001);
    if (needed > static_cast<double>(draws)) {
      throw InputError("{} draws do not reach the quantile {}; raise --samples to {} or more",
                       draws, word, needed);
    }
  }
  return levels;
}

// Before training, which may take minutes.
void check_output(const fs::path& out, const host::Configured& dataset) {
  std::error_code absent;
  for (const host::Setting& setting : dataset.settings) {
    if (setting.is_file && fs::equivalent(setting.text, out, absent)) {
      throw InputError("--out would overwrite the data in '{}'; name another file", out.string());
    }
  }
  const fs::path written = fs::exists(out) ? out : fs::absolute(out).parent_path();
  if (fs::is_directory(out) || access(written.c_str(), W_OK) != 0) {
    throw InputError("cannot write '{}'; give --out a file in a folder that exists and is writable",
                     out.string());
  }
}

std::string header_line(const evaluation::ForecastStep& step, const std::vector<double>& levels) {
  std::string line = step.series.empty() ? "time" : "series,time";
  for (const double level : levels) line += fmt::format(",q{}", level);
  for (size_t draw = 1; levels.empty() && draw <= step.draws.size(); ++draw)
    line += fmt::format(",scenario_{}", draw);
  return line + '\n';
}

std::string row_line(evaluation::ForecastStep step, const std::vector<double>& levels) {
  std::vector<double> values = std::move(step.draws);
  if (!levels.empty()) {
    std::ranges::sort(values);
    const metrics::Sorted sorted{std::exchange(values, {})};
    for (const double level : levels) values.push_back(sorted.quantile(level));
  }
  return fmt::format("{}{},{:.9g}\n",
                     step.series.empty() ? "" : reports::csv_text(step.series) + ',',
                     reports::csv_text(step.time), fmt::join(values, ","));
}

}  // namespace

int forecast(const Words& words) {
  const Arguments arguments(syntax(), words);
  for (const char* flag : {"dataset", "head", "out"}) {
    if (!arguments.has(flag))
      throw InputError("--{} is missing; write headbench {}", flag, syntax().usage);
  }
  const evaluation::RunOptions options = run_options_from(arguments);
  if (options.heads[0].plugin == "all") throw InputError("a forecast needs one head; name it");
  const auto list = arguments.get("quantiles");
  const std::vector<double> levels =
      list ? read_levels(*list, options.sizes.samples) : std::vector<double>{};
  const host::Catalog catalog = discover(options.plugin_folders, options.timeout);
  const host::Configured dataset = catalog.configure(options.datasets, host::Kind::dataset).at(0);
  const host::Configured head = catalog.configure(options.heads, host::Kind::head).at(0);
  const std::string out = *arguments.get("out");
  check_output(out, dataset);

  // Held back until it is whole, so that a failure leaves yesterday's file alone.
  std::string text;
  size_t rows = 0;
  try {
    evaluation::forecast(dataset, head, options, [&](evaluation::ForecastStep step) {
      if (rows++ == 0) text = header_line(step, levels);
      text += row_line(std::move(step), levels);
    });
  } catch (const host::PluginFailure& failure) {
    fmt::print(stderr, "headbench: the forecast failed: {}\n", printable(failure.what()));
    return failed;
  }
  if (!(std::ofstream(out) << text << std::flush)) {
    throw InputError("cannot write '{}': {}; check --out", out, std::strerror(errno));
  }
  fmt::print(stderr, "wrote {} rows to {}\n", rows, printable(out));
  return fine;
}

}  // namespace headbench::cli
