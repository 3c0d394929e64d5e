// The gate's false alarms and catches, on nights drawn from a pool of seeds. docs/nightly.md has
// the command that makes the pool.
#include <fmt/format.h>

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <numeric>
#include <random>

#include "harness/gate/gate.hpp"
#include "harness/store/store.hpp"

namespace {
using namespace headbench;
using Pool = std::vector<Cell>;

constexpr size_t trials = 500;
constexpr size_t seeds_a_night = 3;

// Each head of the suite, and its harmed twin if it has one.
const std::map<std::string, std::string> heads{
    {"mse", ""}, {"gaussian", "narrow"}, {"mdn", ""}, {"ddpm", "ten-levels"}};

gate::TrackedNight night_from(const Pool& pool, const std::vector<size_t>& order, size_t night,
                              size_t pairs) {
  Pool cells;
  for (size_t i = 0; i < seeds_a_night; ++i) {
    cells.push_back(pool.at(order.at(night * seeds_a_night + i)));
    cells.back().key.label = std::to_string(night);
  }
  return {std::move(cells), {.pairs = pairs}, false};
}

void print_rate(const std::string& what, size_t count) {
  using boost::math::binomial;
  const auto hits = static_cast<double>(count);
  fmt::print("  {:<32}{:>3} of {} ({:.1f}% to {:.1f}%)\n", what, count, trials,
             100 * binomial::find_lower_bound_on_p(trials, hits, 0.025),
             100 * binomial::find_upper_bound_on_p(trials, hits, 0.025));
}

void measure(const store::Store& store, size_t earlier_nights) {
  const GateSettings settings = store.nights().back().gate;
  const std::vector<std::string> datasets = store.datasets_of("gaussian");
  const size_t pairs = datasets.size() * heads.size();
  std::map<std::pair<std::string, std::string>, Pool> pools;
  for (const std::string& dataset : datasets) {
    for (const std::string& head : store.heads()) {
      pools[{dataset, head}] =
          store.pair_nights(dataset, head, {"pool"}, gate::metrics_to_read(settings, false)).at(0);
    }
  }
  std::vector<size_t> order(pools.begin()->second.size());
  std::iota(order.begin(), order.end(), 0);
  std::mt19937 random(1);
  std::map<std::string, size_t> alarms;
  for (size_t trial = 0; trial < trials; ++trial) {
    std::ranges::shuffle(order, random);
    std::map<std::string, bool> raised;
    for (const std::string& dataset : datasets) {
      for (const auto& [head, harmed] : heads) {
        std::deque<gate::TrackedNight> nights;
        gate::Gate gate(settings);
        for (size_t night = 0; night < earlier_nights; ++night)
          gate.advance(
              nights.emplace_back(night_from(pools[{dataset, head}], order, night, pairs)));
        const auto verdict_on = [&](const std::string& name) {
          return gate::Gate(gate)
              .advance(night_from(pools[{dataset, name}], order, earlier_nights, pairs))
              .verdict();
        };
        raised["false alarms"] |= verdict_on(head) <= gate::Verdict::not_compared;

        if (harmed.empty()) continue;
        raised[harmed] |= raised[fmt::format("{} on {}", harmed, dataset)] =
            is_alarm(verdict_on(harmed));
      }
    }
    for (const auto& [what, is_raised] : raised) alarms[what] += is_raised ? 1 : 0;
  }
  fmt::print("after {} earlier night(s), with 95% intervals:\n", earlier_nights);
  for (const auto& [what, count] : alarms) print_rate(what, count);
}

}  // namespace

int main(int count, char** words) {
  const store::Store store(count > 1 ? words[1] : "pool.db");
  for (const size_t earlier_nights : {1, 3, 10}) measure(store, earlier_nights);
}
