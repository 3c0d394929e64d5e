#include "harness/suite/run_options.hpp"

#include <concepts>
#include <sstream>

#include "harness/catalog/variants.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "harness/metrics/metric.hpp"
#include "harness/task/sizes.hpp"

namespace headbench::suite {
namespace {

Shard parse_shard(const std::string& text) {
  Shard shard{0, 0};
  std::istringstream stream(text);
  char slash = 0;
  stream >> shard.number >> slash >> shard.count;
  if (fmt::format("{}/{}", shard.number, shard.count) != text || shard.number == 0 ||
      shard.number > shard.count) {
    throw InputError("'{}' is not a shard; write I/N with I from 1 to N, such as 2/8", text);
  }
  return shard;
}

catalog::Spec spec_from(const Given& given) {
  catalog::Spec spec = catalog::parse_spec(given.text);
  spec.folder = given.folder;
  return spec;
}

RunOption switch_option(const char* name, bool RunOptions::* member, const char* help) {
  return {name, "", help, [=](RunOptions& run, const Given& given) {
            run.*member = parse_choice(given.subject, given.text, {"false", "true"}) == 1;
          }};
}

// `path` leads from a run's options to the number, member by member.
RunOption number_option(const char* name, NumberRange range, const char* help, auto... path) {
  const auto usual = (RunOptions{.sizes = {}}.*....*path);
  using Number = std::decay_t<decltype(usual)>;
  range.is_integer = std::integral<Number>;
  return {name, "N", fmt::format("{} (default {})", help, usual),
          [=](RunOptions& run, const Given& given) {
            (run.*....*path) = static_cast<Number>(parse_number(given.subject, given.text, range));
          }};
}

// Those on which a head can be called worse without looking at the truth's row.
Words gate_metrics() {
  Words names;
  for (const metrics::Metric& metric : metrics::all_metrics(1, {})) {
    if (!std::isnan(metric.goal.badness(0))) names.push_back(metric.name);
  }
  return names;
}

}  // namespace

const std::vector<RunOption>& run_options() {
  using Run = RunOptions;
  static const std::vector<RunOption> options{
      {"dataset", "SPEC", "a dataset to score on",
       [](Run& run, const Given& given) { run.datasets.push_back(spec_from(given)); }, true},
      {"head", "SPEC", "a head to score, or all",
       [](Run& run, const Given& given) { run.heads.push_back(spec_from(given)); }, true},
      {"all", "OPTIONS", "key=value,key=value for every head that has them",
       [](Run& run, const Given& given) {
         catalog::override_with(catalog::parse_spec("all:" + given.text), run.for_all_heads);
       },
       true},
      {"plugin-dir", "DIR", "another folder of plugins",
       [](Run& run, const Given& given) {
         run.plugin_folders.push_back(given.folder / given.text);
       },
       true},
      {"db", "FILE", "the results file (default results.db)",
       [](Run& run, const Given& given) { run.db = given.folder / given.text; }},
      {"label", "TEXT", "names the run; a rerun completes it (default: a trial, by its time)",
       [](Run& run, const Given& given) { run.label = given.text; }},
      {"shard", "I/N", "compute only the I-th of N shares of the cells; needs --label",
       [](Run& run, const Given& given) { run.shard = parse_shard(given.text); }},
      switch_option("replace", &Run::replace, "compute the label's cells afresh"),
      {"save-draws", "DIR", "keep each head's draws there, as .npy files",
       [](Run& run, const Given& given) { run.save_draws = given.folder / given.text; }},
      {"models", "DIR", "keep trained heads there, and train none that it holds",
       [](Run& run, const Given& given) { run.models = given.folder / given.text; }},
      switch_option("in-process", &Run::in_process, "run plugins in this process, for a debugger"),
      number_option("context", {1, max_context}, "steps that a head sees", &Run::sizes,
                    &Sizes::window, &WindowSize::context),
      number_option("horizon", {1, max_horizon}, "steps that it forecasts", &Run::sizes,
                    &Sizes::window, &WindowSize::horizon),
      number_option("contexts", {1, 1e6}, "test contexts", &Run::sizes, &Sizes::contexts),
      number_option("samples", {2, 1e6}, "a head's draws for each context", &Run::sizes,
                    &Sizes::samples),
      number_option("truth-samples", {2, 1e6}, "the simulator's draws for each context",
                    &Run::sizes, &Sizes::truth_samples),
      number_option("seed", {0, 1e15}, "fixes a head's training and draws", &Run::seed),
      number_option("seeds", {1, 1000}, "how many seeds to run, counting up from --seed",
                    &Run::seeds),
      number_option("data-seed", {0, 1e15}, "fixes training data, test contexts and truth",
                    &Run::sizes, &Sizes::data_seed),
      number_option("data-seeds", {1, 100}, "how many of those to run on a simulator, counting up",
                    &Run::data_seeds),
      number_option("threads", {0, 1024}, "shared by all cells; 0 for every core", &Run::threads),
      number_option("timeout", {0, 1e8}, "seconds after which a cell fails; 0 for no limit",
                    &Run::timeout),
  };
  return options;
}

const RunOption* find_run_option(std::string_view name) {
  const auto found =
      std::ranges::find(run_options(), canonical_key(name),
                        [](const RunOption& option) { return canonical_key(option.name); });
  return found == run_options().end() ? nullptr : &*found;
}

void set_gate_option(GateSettings& settings, const std::string& key, const std::string& text,
                     const std::string& place) {
  if (canonical_key(key) == "min_effect") {
    settings.min_effect = parse_number(place + "min-effect", text, {0, 100});
    return;
  }
  if (canonical_key(key) != "metrics") {
    throw InputError("{}[check] has no key '{}'; {}", place, key,
                     suggest(key, {"metrics", "min_effect"}));
  }
  const Words known = gate_metrics();
  settings.metrics.clear();
  for (const std::string& name : split(text, "+")) {
    if (std::ranges::count(known, name) == 0) {
      throw InputError("{}metrics: check cannot test '{}'; {}", place, name, suggest(name, known));
    }
    if (std::ranges::count(settings.metrics, name) == 0) settings.metrics.push_back(name);
  }
}

}  // namespace headbench::suite
