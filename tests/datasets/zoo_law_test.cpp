// Each simulator's truth at its default options, against a law worked out without simulation.
#include <cmath>
#include <functional>
#include <numbers>

#include "support/catch.hpp"
#include "support/loaded_plugin.hpp"
#include "support/sample_mean.hpp"

using namespace headbench::testing;

namespace {

using Function = std::function<double(double)>;

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

// The truth's draws of the reading `step` steps after the context.
class Truth {
 public:
  Truth(const std::string& name, const std::vector<double>& context, size_t step)
      : paths_(LoadedPlugin(name).truth(context, step, 100'000)), step_(step) {}

  void check_mean(const Function& statistic, double expected) const {
    SampleMean sample;
    for (size_t i = step_ - 1; i < paths_.size(); i += step_) sample.add(statistic(paths_[i]));
    CAPTURE(step_, expected, sample.mean());
    CHECK(sample.errors_from(expected) < allowed_errors);
  }

  void check_cdf(const std::vector<double>& points, const Function& cdf) const {
    for (const double point : points) {
      CAPTURE(point);
      check_mean([&](double x) { return x <= point; }, cdf(point));
    }
  }

 private:
  std::vector<double> paths_;
  size_t step_;
};

}  // namespace

TEST_CASE("two-bumps is an even mixture, whatever the context") {
  const size_t step = GENERATE(1, 16);
  Truth("two-bumps", {1, 1}, step).check_cdf({-1.1, -1, -0.8, 0, 0.9, 1.2}, [](double x) {
    return (normal_cdf((x + 1) / 0.1) + normal_cdf((x - 1) / 0.1)) / 2;
  });
}

TEST_CASE("ar is Gaussian at every step") {
  const size_t step = GENERATE(1, 4, 16);
  const double correlation = std::pow(0.8, step);
  Truth("ar", {-3, 1.5}, step).check_cdf({-0.3, 0.5, 1.2, 2.5}, [&](double x) {
    return normal_cdf((x - 1.5 * correlation) / std::sqrt(1 - correlation * correlation));
  });
}

TEST_CASE("arch is Gaussian for one step, and its variance returns to 1") {
  const double last = GENERATE(0.0, -3.0);
  const auto variance = [&](int step) { return 1 + std::pow(0.5, step) * (last * last - 1); };
  Truth("arch", {5, last}, 1).check_cdf({-1.5, -0.5, 0, 1}, [&](double x) {
    return normal_cdf(x / std::sqrt(variance(1)));
  });
  Truth("arch", {5, last}, 3).check_mean([](double x) { return x * x; }, variance(3));
}

TEST_CASE("jumps mixes a Gaussian with an exponentially modified one") {
  constexpr double rate = 0.05, size = 2, persistence = 0.7, noise = 0.2, last = 1;
  Truth("jumps", {5, last}, 1).check_cdf({0.3, 0.7, 1, 2, 4, 8}, [&](double x) {
    const double z = (x - persistence * last) / noise;
    const double ratio = noise / size;
    return normal_cdf(z) - rate * std::exp(ratio * (ratio / 2 - z)) * normal_cdf(z - ratio);
  });
  const double level = rate * size / (1 - persistence);
  Truth("jumps", {5, last}, 4)
      .check_mean(std::identity(), level + std::pow(persistence, 4) * (last - level));
}

TEST_CASE("many-modes weighs its bumps from the one nearest the last reading") {
  const auto [last, nearest] = GENERATE(table<double, int>({{2.9, 3}, {0.2, 0}, {-0.7, 7}}));
  const Truth truth("many-modes", {5, last}, 1);
  truth.check_cdf({-0.1, 0.5, 1.5, 2.5, 3.05, 3.5, 4.5, 5.5, 6.5, 7.1},
                  [first = nearest](double x) {
                    double below = 0, total = 0;
                    for (int hop = 0; hop < 8; ++hop) {
                      below += std::pow(0.8, hop) * normal_cdf((x - (first + hop) % 8) / 0.08);
                      total += std::pow(0.8, hop);
                    }
                    return below / total;
                  });
}

TEST_CASE("regimes agrees with a sum over every path of the hidden state") {
  constexpr double rate = 0.05, noise = 0.8;
  const auto context = GENERATE(std::vector{0.3}, std::vector{1.2, 0.7, 1.5, -0.2, -0.6},
                                std::vector{-1.0, -2.1, 0.4, -0.9, 0.8, 0.1});
  const size_t step = GENERATE(1, 5);
  const size_t length = context.size() + step;
  double upper = 0, total = 0;
  for (size_t path = 0; path < size_t{1} << length; ++path) {
    const auto regime = [&](size_t time) { return (path >> time & 1) ? 1.0 : -1.0; };
    double weight = 1;
    for (size_t time = 1; time < length; ++time) {
      weight *= regime(time) == regime(time - 1) ? 1 - rate : rate;
    }
    for (size_t time = 0; time < context.size(); ++time) {
      weight *= std::exp(-std::pow((context[time] - regime(time)) / noise, 2) / 2);
    }
    if (regime(length - 1) > 0) upper += weight;
    total += weight;
  }
  Truth("regimes", context, step).check_cdf({-2, -1, 0, 1, 2}, [&](double x) {
    return std::lerp(normal_cdf((x + 1) / noise), normal_cdf((x - 1) / noise), upper / total);
  });
}

TEST_CASE("censored puts a Gaussian's negative mass at exactly zero, and goes on from there") {
  const double last = GENERATE(0.0, 2.0);
  const auto cdf = [](double x, double before) { return normal_cdf(x + 0.3 - 0.7 * before); };
  const Truth first("censored", {5, last}, 1);
  first.check_mean([](double x) { return x == 0; }, cdf(0, last));
  first.check_cdf({0, 0.5, 2}, [&](double x) { return cdf(x, last); });

  Truth("censored", {5, last}, 2).check_cdf({0, 0.5, 2}, [&](double x) {
    constexpr double width = 0.01;
    double sum = cdf(0, last) * cdf(x, 0);
    for (int cell = 0; cell < 1000; ++cell) {
      const double mass = cdf((cell + 1) * width, last) - cdf(cell * width, last);
      sum += mass * cdf(x, (cell + 0.5) * width);
    }
    return sum;
  });
}
