#include "harness/evaluation/gate_settings.hpp"

#include <algorithm>
#include <sstream>

#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "harness/host/settings.hpp"
#include "harness/metrics/registry.hpp"
#include "headbench/abi/options.h"

namespace headbench::evaluation {
namespace {

// Those on which a head can be called worse without looking at the truth's row.
std::vector<std::string> gate_metrics() {
  std::vector<std::string> names;
  for (const metrics::Metric& metric : metrics::all_metrics(1, {})) {
    const std::string_view goal = metric.goal.kind;
    if (goal == "lower" || goal == "target") names.push_back(metric.name);
  }
  return names;
}

std::vector<std::string> parse_metrics(const std::string& text, const std::string& owner) {
  const std::vector<std::string> known = gate_metrics();
  std::vector<std::string> chosen;
  std::istringstream names(text + "+");
  for (std::string name; std::getline(names, name, '+');) {
    if (std::ranges::count(known, name) == 0) {
      throw InputError("{}metrics: check cannot test '{}'; {}", owner, name, suggest(name, known));
    }
    if (std::ranges::count(chosen, name) == 0) chosen.push_back(name);
  }
  return chosen;
}

}  // namespace

void set_gate_option(store::GateSettings& settings, const std::string& key, const std::string& text,
                     const std::string& owner) {
  if (canonical_key(key) == "metrics") {
    settings.metrics = parse_metrics(text, owner);
  } else if (canonical_key(key) == "min_effect") {
    const host::OptionInfo effect{.name = "min-effect", .type = HB_OPTION_REAL, .maximum = 100};
    settings.min_effect = host::parse_setting(effect, text, owner).number;
  } else {
    throw InputError("{}[check] has no key '{}'; {}", owner, key,
                     suggest(key, {"metrics", "min_effect"}));
  }
}

}  // namespace headbench::evaluation
