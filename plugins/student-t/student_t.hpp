#pragma once

#include <boost/math/special_functions/digamma.hpp>
#include <numbers>

#include "headbench/nn/distribution.hpp"

namespace headbench::heads {

// The outputs are a location, a scale, and how far the degrees of freedom lie above 2. That bound,
// which GluonTS has too, keeps the variance finite.
struct StudentT {
  static constexpr const char* name = "student-t";
  static constexpr const char* summary = "Student's t law, trained on negative log-likelihood";
  static constexpr bool has_density = true;

  static size_t outputs() { return 3; }

  static float initial_output(size_t index) {
    return std::array{0.0F, nn::Positive::at_one, 2.0F}.at(index);
  }

  static float loss(nn::Outputs out, float target, nn::Outputs gradient) {
    const nn::Positive scale(out[1]);
    const auto [freedom, freedom_slope] = freedom_from(out[2]);
    const float z = (target - out[0]) / scale.value;
    const float spread = std::log1p(z * z / freedom);
    const float weight = (freedom + 1) / (freedom + z * z);
    const float half = freedom / 2;
    gradient[0] = -weight * z / scale.value;
    gradient[1] = (1 - weight * z * z) / scale.value * scale.slope;
    gradient[2] = (spread + (1 - weight * z * z) / freedom + digamma(half) - digamma(half + 0.5F)) /
                  2 * freedom_slope;
    return (half + 0.5F) * spread + std::log(scale.value * std::sqrt(pi * freedom)) +
           static_cast<float>(log_gamma(half) - log_gamma(half + 0.5));
  }

  // Bailey's (1994) polar method, with the angle from the normal's probability.
  static float draw(nn::Outputs out, nn::Noise noise) {
    const float freedom = freedom_from(out[2]).first;
    const float radius = std::sqrt(freedom * std::expm1(-2 / freedom * std::log(noise.uniform)));
    const float angle = pi / 2 * std::erf(noise.normal / std::numbers::sqrt2_v<float>);
    return out[0] + nn::Positive(out[1]).value * radius * std::sin(angle);
  }

 private:
  static constexpr float pi = std::numbers::pi_v<float>;

  // With its slope. The square lets it reach the dozens at which the law is all but normal.
  static std::pair<float, float> freedom_from(float output) {
    const nn::Positive root(output);
    return {2 + root.value * root.value, 2 * root.value * root.slope};
  }

  static float digamma(float x) {
    using namespace boost::math::policies;
    return boost::math::digamma(x, policy<promote_float<false>, domain_error<ignore_error>>());
  }

  // std::lgamma writes to a global.
  static double log_gamma(double x) {
    int sign = 0;
    return lgamma_r(x, &sign);
  }
};

}  // namespace headbench::heads
