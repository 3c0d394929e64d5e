#include "harness/evaluation/run_options.hpp"

#include "harness/common/errors.hpp"
#include "harness/host/settings.hpp"
#include "headbench/abi/options.h"

namespace headbench::evaluation {
namespace {

constexpr size_t max_values_per_context = 10'000'000;

void each_number(RunOptions& options, const auto& visit) {
  Sizes& sizes = options.sizes;
  visit("context", sizes.window.context, 1, 10'000, "steps that a head sees");
  visit("horizon", sizes.window.horizon, 1, 1000, "steps that it forecasts");
  visit("contexts", sizes.contexts, 1, 1e6, "test contexts");
  visit("samples", sizes.samples, 2, 1e6, "a head's draws for each context");
  visit("truth-samples", sizes.truth_samples, 2, 1e6, "the simulator's draws for each context");
  visit("seed", options.seed, 0, 1e15, "fixes a head's training and draws");
  visit("seeds", options.seeds, 1, 1000, "how many seeds to run, counting up from --seed");
  visit("data-seed", sizes.data_seed, 0, 1e15, "fixes training data, test contexts and truth");
  visit("threads", options.threads, 0, 1024, "shared by all cells; 0 for every core");
  visit("timeout", options.timeout, 0, 1e8, "seconds after which a cell fails; 0 for no limit");
}

}  // namespace

std::vector<host::OptionInfo> number_options() {
  std::vector<host::OptionInfo> declared;
  RunOptions defaults;
  each_number(defaults, [&]<class Number>(const char* name, Number value, double minimum,
                                          double maximum, const char* help) {
    const uint32_t type = std::is_integral_v<Number> ? HB_OPTION_INTEGER : HB_OPTION_REAL;
    declared.push_back({name, type, fmt::format("{}", value), help, minimum, maximum});
  });
  return declared;
}

void set_number(RunOptions& options, const host::OptionInfo& option, const std::string& text,
                const std::string& owner) {
  const double number = host::parse_setting(option, text, owner).number;
  each_number(options, [&]<class Number>(const char* name, Number& value, auto...) {
    if (name == option.name) value = static_cast<Number>(number);
  });
  options.sizes.given.insert(option.name);
}

Sizes sizes_for(const host::PluginInfo& dataset, Sizes sizes) {
  const auto adopt = [&](const char* name, size_t& size, size_t preferred) {
    if (preferred > 0 && !sizes.given.contains(name)) size = preferred;
  };
  adopt("context", sizes.window.context, dataset.context);
  adopt("horizon", sizes.window.horizon, dataset.horizon);
  adopt("contexts", sizes.contexts, dataset.contexts);
  check_limits(sizes);
  return sizes;
}

void check_limits(const Sizes& sizes) {
  const size_t draws = std::max(sizes.samples, sizes.truth_samples);
  if (draws * sizes.window.horizon > max_values_per_context) {
    throw InputError(
        "{} draws of {} steps are over the memory limit of {} values for a context; lower --{} or "
        "--horizon",
        draws, sizes.window.horizon, max_values_per_context,
        draws == sizes.samples ? "samples" : "truth-samples");
  }
}

}  // namespace headbench::evaluation
