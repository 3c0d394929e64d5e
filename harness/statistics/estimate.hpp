// Values with their errors.
#pragma once

#include <cmath>
#include <span>

namespace headbench::statistics {

// A value whose error, in standard errors, follows Student's t.
struct Estimate {
  double value = NAN;
  double std_error = NAN;  // NaN where the data cannot give one
  double dof = NAN;

  double half_width(double level = 0.95) const;

  // Two-sided; 1 without a standard error.
  double p_value(double null = 0) const;
};

// Adds an independent error.
Estimate with_error(const Estimate& estimate, const Estimate& error);

// Adds the error of a mean over training seeds, whose values are given. One seed adds nothing.
Estimate with_seed_variation(const Estimate& estimate, std::span<const double> seed_values);

// How values vary about their mean. That of several groups adds up.
struct Scatter {
  double squares = 0, dof = 0;

  Scatter() = default;
  explicit Scatter(std::span<const double> values);

  double variance() const { return dof > 0 ? squares / dof : 0; }
  void operator+=(const Scatter& other) {
    squares += other.squares;
    dof += other.dof;
  }
};

Estimate mean_of_independent(std::span<const double> values);

}  // namespace headbench::statistics
