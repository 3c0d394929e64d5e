// Laws with a density, at random outputs: their gradients, and that their draws follow it.
#include <boost/math/distributions/students_t.hpp>

#include "plugins/spline-flow/spline_flow.hpp"
#include "plugins/student-t/student_t.hpp"
#include "support/catch.hpp"
#include "support/random_tiles.hpp"
#include "support/sample_mean.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

// Each lane is another law.
template <class Law>
struct RandomLaws {
  explicit RandomLaws(double reach)
      : outputs(random_tile(law.outputs(), 1, reach)), gradient(outputs) {}

  float loss(size_t lane, double at) {
    return law.loss({outputs, lane}, static_cast<float>(at), {gradient, lane});
  }
  float draw(size_t lane, nn::Noise noise) { return law.draw({outputs, lane}, noise); }

  double mass_between(size_t lane, double from, double to) {
    constexpr int cells = 4000;
    const double cell = (to - from) / cells;
    double mass = 0;
    for (int i = 0; i < cells; ++i) mass += cell * std::exp(-loss(lane, from + (i + 0.5) * cell));
    return mass;
  }

  Law law;
  std::vector<Lanes> outputs, gradient;
};

}  // namespace

TEMPLATE_TEST_CASE("a law's gradient matches finite differences", "", heads::StudentT,
                   heads::SplineFlow) {
  RandomLaws<TestType> laws(1);
  const Lanes targets = random_tile(1, 2, 3)[0];
  for (size_t lane = 0; lane < lane_count; ++lane) {
    for (size_t i = 0; i < laws.outputs.size(); ++i) {
      const float loss = laws.loss(lane, targets[lane]);
      const float claimed = laws.gradient[i][lane];
      constexpr float step = 1e-3F;
      const auto slope_towards = [&](float shift) {
        const float original = std::exchange(laws.outputs[i][lane], laws.outputs[i][lane] + shift);
        const float moved = laws.loss(lane, targets[lane]);
        laws.outputs[i][lane] = original;
        return (moved - loss) / shift;
      };
      // At a knot the two sides differ, and the derivative is one of them. The margin is rounding.
      const auto [low, high] = std::minmax({slope_towards(step), slope_towards(-step)});
      const float margin = 2e-6F * (1 + std::abs(loss) + std::abs(claimed)) / step;
      CAPTURE(lane, i, claimed, low, high);
      REQUIRE((claimed > low - margin && claimed < high + margin));
    }
  }
}

TEST_CASE("a spline's draw has as much mass below it as the normal that it comes from") {
  RandomLaws<heads::SplineFlow> laws(1.5);
  const std::array normals{-6.0F, -3.1F, -2.0F, -0.4F, 0.0F, 1.3F, 2.9F, 3.5F, 6.0F};
  for (size_t lane = 0; lane < 16; ++lane) {
    double below = 0;
    for (size_t i = 1; i < normals.size(); ++i) {
      below +=
          laws.mass_between(lane, laws.draw(lane, {normals[i - 1]}), laws.draw(lane, {normals[i]}));
      REQUIRE(below == Approx(std::erfc(-normals[i] / std::numbers::sqrt2) / 2).margin(1e-4));
    }
  }
}

TEST_CASE("student-t has Student's density and distribution") {
  RandomLaws<heads::StudentT> laws(5);
  const size_t lane = GENERATE(range(0, 6));
  const boost::math::students_t exact(2 + std::pow(nn::Positive(laws.outputs[2][lane]).value, 2));
  const double scale = nn::Positive(laws.outputs[1][lane]).value;
  for (const double level : {0.002, 0.1, 0.5, 0.7, 0.99}) {
    const double z = quantile(exact, level);
    const double at = laws.outputs[0][lane] + scale * z;
    CHECK(laws.loss(lane, at) == Approx(-std::log(pdf(exact, z) / scale)).margin(1e-3));
    SampleMean below;
    Streams streams(Key(3) / lane);
    for (size_t tile = 0; tile < 400; ++tile) {
      const Lanes normals = streams.normal();
      const Lanes uniforms = streams.uniform();
      for (size_t i = 0; i < lane_count; ++i)
        below.add(laws.draw(lane, {normals[i], uniforms[i]}) < at);
    }
    CHECK(below.errors_from(level) < allowed_errors);
  }
}

TEMPLATE_TEST_CASE("wild outputs give a finite loss, gradient and draw", "", heads::StudentT,
                   heads::SplineFlow) {
  RandomLaws<TestType> laws(GENERATE(20.0, 1000.0));
  const Lanes noise = random_tile(1, 2, 5)[0];
  for (size_t lane = 0; lane < lane_count; ++lane) {
    const float drawn = laws.draw(lane, {noise[lane], 1e-7F});
    REQUIRE(std::isfinite(drawn));
    for (const float target : {drawn, noise[lane]}) {
      REQUIRE(std::isfinite(laws.loss(lane, target)));
      for (const Lanes& row : laws.gradient) REQUIRE(std::isfinite(row[lane]));
    }
  }
}
