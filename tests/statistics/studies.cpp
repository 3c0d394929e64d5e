#include "statistics/studies.hpp"

#include <numbers>
#include <numeric>

#include <fmt/format.h>

#include "support/random_tiles.hpp"

namespace headbench::testing {
namespace {

const std::string small_ar = HEADBENCH_PLUGIN_DIR "/ar.so:series=100";

Sizes small_sizes_at(uint64_t data_seed) { return {{1, 2}, 100, 20, 50, data_seed}; }

// A harm for each seed: a shift of `mean`, give or take `deviation`.
std::vector<Harm> shifts(size_t seeds, double mean, double deviation, Key key) {
  std::vector<Harm> harms;
  for (const float noise : normals(seeds, key)) harms.push_back({mean + deviation * noise});
  return harms;
}

void append(std::vector<Cell>& cells, const std::vector<Cell>& more) {
  cells.insert(cells.end(), more.begin(), more.end());
}

void count_equal_heads(Trial& trial, size_t seeds, Key key, Rates& rates) {
  struct Law {
    const char* name;
    double mean, deviation;
  };
  // With one seed, heads whose seeds differ are not equal models.
  const std::vector<Law> laws{
      {"steady", 0, 0}, {"uneven", 0.6, 0.08}, {"with rare bad seeds", 0, 0.3}};
  for (const auto& [name, mean, deviation] : std::span(laws).first(seeds == 1 ? 1 : laws.size())) {
    std::vector<Cell> cells;
    for (const std::string head : {"a", "b", "c", "d", "e"}) {
      append(cells, trial.cells(head, shifts(seeds, mean, deviation, key / name / head)));
      if (head != "b" && head != "e") continue;
      const analysis::Leaderboard leaderboard = leaderboard_of(cells);
      for (const analysis::Placing& entry : leaderboard.entries)
        rates[fmt::format("equal: one of {}, {}", leaderboard.entries.size(), name)].add(
            entry.group > 1);
    }
  }
}

void count_bad_heads(Trial& trial, size_t seeds, Key key, Rates& rates) {
  const std::vector<Cell> leader = trial.cells("leader", shifts(seeds, 0, 0.15, key / "leader"));
  const auto count = [&](const char* name, const std::vector<Harm>& harms) {
    std::vector<Cell> cells = leader;
    append(cells, trial.cells("bad", harms));
    rates[std::string("bad: ") + name].add(leaderboard_of(cells).find("bad")->group == 1);
  };
  // This shift doubles crps.
  std::vector<Harm> harms(seeds, {1.15});
  count("twice the crps", harms);
  for (size_t seed = 0; const float noise : normals(seeds, key / "bad"))
    harms[seed++].shift += std::exp(4 * noise);
  count("twice the crps or far more", harms);
  harms = shifts(seeds, 0, 0.15, key / "wild");
  harms[0] = {.wild_value = std::pow(10, 4 + 26 * key.uniform()), .wild_contexts = 1};
  count("one wild draw in one seed", harms);
  harms[0] = {.width = 10};
  count("ten times too wide in one seed", harms);
}

// Against the mean of all the estimates, whose own error is small beside theirs.
Rate coverage_of(const std::vector<statistics::Estimate>& estimates) {
  double mean = 0;
  for (const auto& estimate : estimates)
    mean += estimate.value / static_cast<double>(estimates.size());
  Rate rate;
  for (const auto& estimate : estimates)
    rate.add(std::abs(estimate.value - mean) <= estimate.half_width());
  return rate;
}

// Of unit variance.
std::vector<double> persistent_series(size_t length, double memory, Key key) {
  const std::vector<float> noise = normals(length, key);
  std::vector<double> values(noise.begin(), noise.end());
  for (size_t row = 1; row < length; ++row)
    values[row] = memory * values[row - 1] + std::sqrt(1 - memory * memory) * noise[row];
  return values;
}

// Likewise, with nine tenths of it shared.
std::vector<std::vector<double>> panel(size_t series, size_t length, Key key) {
  const std::vector<double> shocks = persistent_series(length, 0, key);
  std::vector<std::vector<double>> all;
  for (size_t i = 0; i < series; ++i) {
    std::vector<double>& own = all.emplace_back(persistent_series(length, 0, key / i));
    for (size_t row = 0; row < length; ++row)
      own[row] = std::sqrt(0.1) * own[row] + std::sqrt(0.9) * shocks[row];
  }
  return all;
}

}  // namespace

Rates group_rates(size_t seeds, size_t repeats) {
  Rates rates;
  for (size_t repeat = 0; repeat < repeats; ++repeat) {
    Trial trial(small_ar, small_sizes_at(repeat));
    count_equal_heads(trial, seeds, Key(repeat), rates);
    count_bad_heads(trial, seeds, Key(repeat), rates);
  }
  return rates;
}

Rates star_rates(const Sizes& sizes, size_t repeats) {
  constexpr size_t at_a_data_seed = 20;
  Rates rates;
  for (Sizes own = sizes; own.data_seed * at_a_data_seed < repeats; ++own.data_seed) {
    Trial trial(small_ar, own);
    const std::vector<Cell> truth = trial.cells(truth_head, {{}, {}, {}});
    // A swing of s deviations adds s^2 / 4 of crps, and leaves no bias to find. The future's
    // deviation is at most the series'.
    const Harm outside{.swing = std::sqrt(4 * analysis::truth_margin)};
    for (const auto& [name, harm] :
         {std::pair("the truth", Harm{}), {"outside the margin", outside}}) {
      const std::vector<Cell> pool = trial.cells("head", std::vector(at_a_data_seed, harm));
      for (size_t first = 0; first < pool.size(); ++first) {
        std::vector<Cell> cells;
        for (size_t seed = 0; seed < truth.size(); ++seed) {
          append(cells, {truth[seed], pool[(first + seed) % pool.size()]});
          if (seed == 1) continue;
          rates[fmt::format("{}, {}", name, seed == 0 ? "1 seed" : "3 seeds")].add(
              leaderboard_of(cells).find("head")->is_like_truth);
        }
      }
    }
  }
  return rates;
}

Rates coverage_over_runs(size_t repeats) {
  std::map<std::string, std::vector<statistics::Estimate>> estimates;
  const auto keep = [&](const std::string& name, const analysis::Entry& a,
                        const analysis::Entry& b) {
    for (const char* metric : {"crps", "excess_crps", "bias"})
      estimates[fmt::format("{}: {}", name, metric)].push_back(a.estimate({metric}));
    estimates[name + ": a difference in excess_crps"].push_back(difference(a, b, {"excess_crps"}));
  };
  for (size_t repeat = 0; repeat < repeats; ++repeat) {
    analysis::Entry a{"a"}, b{"b"};
    for (uint64_t data_seed = 3 * repeat; data_seed < 3 * repeat + 3; ++data_seed) {
      Trial trial(small_ar, small_sizes_at(data_seed));
      const Key key(data_seed);
      const double of_data = 0.4 + 0.08 * normals(1, key)[0];
      append(a.cells, trial.cells("a", shifts(1, of_data, 0.04, key / "a")));
      append(b.cells, trial.cells("b", shifts(1, of_data, 0.04, key / "b")));
      if (data_seed % 3 > 0) continue;
      keep("3 seeds", {"c", trial.cells("c", shifts(3, 0.4, 0.1, key / "c"))},
           {"d", trial.cells("d", shifts(3, 0.4, 0.1, key / "d"))});
    }
    keep("3 data seeds", a, b);
  }
  Rates rates;
  for (const auto& [name, all] : estimates) rates[name] = coverage_of(all);
  return rates;
}

Rates coverage_on_real_data(size_t repeats) {
  Rates rates;
  for (size_t repeat = 0; repeat < repeats; ++repeat) {
    const Key key(repeat);
    const auto count = [&](const std::string& name,
                           const std::vector<std::vector<double>>& series) {
      const Task task("data", dataset_of(series), {{1, 8}, 300, 10, 0, repeat});
      // It ignores the context, so its losses persist as the series does.
      const analysis::Leaderboard leaderboard =
          leaderboard_of({normal_forecast("head", task, 0, 1)});
      const statistics::Estimate crps = leaderboard.entries[0].estimate({"crps"});
      const bool has_caveat = std::ranges::any_of(notes(leaderboard), [](const std::string& note) {
        return note.find("too little to judge") != note.npos;
      });
      const bool covers = std::abs(crps.value - std::numbers::inv_sqrtpi) <= crps.half_width();
      rates[name].add(covers || (has_caveat && name.starts_with("drifting")));
    };
    count("300 series with shared shocks, 120 test steps", panel(300, 200, key));
    count("20 series with shared shocks, 600 test steps", panel(20, 1000, key));
    count("one series, 30 test steps", {persistent_series(50, 0, key)});
    for (const double memory : {0.0, 0.9, 0.97})
      count(fmt::format("one series, 600 test steps, autocorrelation {}", memory),
            {persistent_series(1000, memory, key)});
    count("drifting: the same with 0.998", {persistent_series(1000, 0.998, key)});
  }
  return rates;
}

}  // namespace headbench::testing
