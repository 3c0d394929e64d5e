// The covariates of the imbalance simulator, all known ahead, and what each does to it.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "headbench/simd/random.hpp"

namespace headbench::imbalance {

inline constexpr size_t steps_per_day = 96;

struct Driver {
  const char* name;
  double usual;   // MW
  double effect;  // MW of imbalance for each MW above the usual
  // From a persistent N(0, 1) weather of its own, and the height of the sun from -1 to 1.
  double (*value)(double weather, double sun);
};

inline double logistic(double x) { return 1 / (1 + std::exp(-x)); }

inline constexpr std::array<Driver, 5> drivers{{
    {"load", 9000, 0.08,
     [](double weather, double sun) { return 9000 + 1000 * sun + 700 * weather; }},
    {"wind", 2000, -0.08, [](double weather, double) { return 4000 * logistic(1.5 * weather); }},
    {"pv", 800, -0.06,
     [](double weather, double sun) { return 5000 * std::max(sun, 0.0) * logistic(weather); }},
    {"net_position", 0, 0.05, [](double weather, double) { return 1000 * weather; }},
    {"decoy", 0, 0, [](double weather, double) { return 1000 * weather; }},
}};

// Box and Muller (1958).
inline double normal(Key key) {
  return std::sqrt(-2 * std::log((key / 0).uniform())) *
         std::cos(2 * std::numbers::pi * (key / 1).uniform());
}

inline std::vector<double> simulate(const Driver& driver, std::span<const uint32_t> clock,
                                    Key key) {
  constexpr double persistence = 0.98;  // half is forgotten in nine hours
  std::vector<double> values;
  double weather = normal(key / "start");
  for (const uint32_t time : clock) {
    weather = persistence * weather + std::sqrt(1 - persistence * persistence) * normal(key / time);
    values.push_back(driver.value(weather, -std::cos(2 * std::numbers::pi * time / steps_per_day)));
  }
  return values;
}

}  // namespace headbench::imbalance
