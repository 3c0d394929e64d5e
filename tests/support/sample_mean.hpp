#pragma once

#include <cmath>
#include <cstddef>

namespace headbench::testing {

// The mean of independent values, to be compared with its expectation in standard errors.
class SampleMean {
 public:
  void add(double value) {
    count_ += 1;
    const double step = value - mean_;
    mean_ += step / count_;
    squares_ += step * (value - mean_);
  }

  double mean() const { return mean_; }
  double variance() const { return squares_ / (count_ - 1); }
  double std_error() const { return std::sqrt(variance() / count_); }
  double errors_from(double expected) const { return std::abs(mean_ - expected) / std_error(); }

 private:
  double count_ = 0, mean_ = 0, squares_ = 0;
};

// A sound result lies further out once in 150,000 checks.
inline constexpr double allowed_errors = 4.5;

}  // namespace headbench::testing
