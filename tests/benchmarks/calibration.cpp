// Measures how often headbench's verdicts are right. The figures are in docs/statistics.md.
//   calibration faults
//   calibration rates REPEATS CONTEXTS HORIZON SAMPLES TRUTH_SAMPLES
//   calibration groups|stars|coverage REPEATS
#include <fmt/format.h>

#include <algorithm>

#include "statistics/studies.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

void show_faults() {
  Trial trial(HEADBENCH_PLUGIN_DIR "/double-well.so", {});
  const analysis::Entry truth = trial.truth_row();
  for (const Planted& planted : planted_faults) {
    const analysis::Entry head = trial.score(planted.fault);
    const statistics::Estimate gap = difference(head, truth, {planted.metric});
    fmt::print("{}: {} is {:.0f} standard errors off\n", planted.description, planted.metric,
               std::abs(gap.value) / gap.std_error);
    for (const analysis::Finding& finding : diagnose(head, &truth))
      fmt::print("  {}\n", finding.text);
  }
  fmt::print("draws stratified: {}\n", trial.score(Fault::stratified).unranked());
}

void show_rates(size_t repeats, const Sizes& sizes) {
  for (const auto& [dataset, is_ar] :
       {std::pair(HEADBENCH_BINARY_DIR "/tests/plugins/long-ar.so", true),
        {HEADBENCH_PLUGIN_DIR "/ar.so:series=100", true},
        {HEADBENCH_PLUGIN_DIR "/double-well.so:series=100,substeps=20,dt=0.1", false}}) {
    const ErrorRates rates = error_rates(dataset, is_ar, sizes, repeats);
    const auto show = [&](const std::string& name, size_t count) {
      fmt::print("  {:<48}{:5.1f}%\n", name,
                 100.0 * static_cast<double>(count) / static_cast<double>(repeats));
    };
    fmt::print("{}\n", std::filesystem::path(dataset).filename().string());
    show("any diagnosis", rates.diagnosed);
    show("any diagnosis without the truth", rates.diagnosed_without_truth);
    show("left unranked", rates.unranked);
    for (const auto& [name, count] : rates.covered) show("interval covers " + name, count);
    std::fflush(stdout);
  }
}

void show(const char* title, const Rates& rates) {
  fmt::print("{}\n", title);
  for (const auto& [name, rate] : rates) fmt::print("  {:<56}{:5.1f}%\n", name, 100 * rate.share());
}

}  // namespace

int main(int count, char** words) {
  const std::vector<std::string> given(words + 1, words + count);
  const auto number = [&](size_t index) { return std::stoul(given[index]); };
  if (given.size() == 1 && given[0] == "faults") {
    show_faults();
  } else if (given.size() == 6 && given[0] == "rates") {
    show_rates(number(1), {{4, number(3)}, number(2), number(4), number(5)});
  } else if (given.size() == 2 && given[0] == "groups") {
    show("1 seed", group_rates(1, number(1)));
    show("3 seeds", group_rates(3, number(1)));
  } else if (given.size() == 2 && given[0] == "stars") {
    show("the star, at the default sizes", star_rates({}, number(1)));
  } else if (given.size() == 2 && given[0] == "coverage") {
    show("over runs", coverage_over_runs(number(1)));
    show("on real data", coverage_on_real_data(number(1)));
  } else {
    fmt::print(stderr,
               "usage: calibration faults | groups|stars|coverage REPEATS\n"
               "       calibration rates REPEATS CONTEXTS HORIZON SAMPLES TRUTH_SAMPLES\n");
    return 2;
  }
}
