#include "harness/statistics/estimate.hpp"
#include "harness/statistics/blocks.hpp"
#include "harness/statistics/contest.hpp"
#include "harness/statistics/holm.hpp"
#include "support/catch.hpp"
#include "support/random_tiles.hpp"

using namespace headbench::statistics;

TEST_CASE("intervals and p-values follow Student's t") {
  const Estimate estimate{2.228139, 1, 10};  // the 97.5% point in any table
  CHECK(estimate.half_width() == Approx(2.228139));
  CHECK(estimate.p_value() == Approx(0.05));
  CHECK(Estimate{1}.p_value() == 1);
}

TEST_CASE("variation between seeds widens an estimate and costs degrees of freedom") {
  const Estimate one{2, 0.01, 99};
  CHECK(with_seed_variation(one, std::array{2.0}).std_error == 0.01);
  const Estimate three = with_seed_variation(one, std::array{1.0, 2.0, 3.0});
  CHECK(three.std_error == Approx(std::sqrt(1.0 / 3 + 1e-4)));
  CHECK(three.dof == Approx(2).margin(0.01));
}

TEST_CASE("slow waves between blocks count, and fast ones do not") {
  std::vector<double> slow(100);
  std::vector<double> fast(100);
  for (size_t block = 0; block < 100; ++block) {
    slow[block] = std::cos(3 * M_PI * (static_cast<double>(block) + 0.5) / 100);
    fast[block] = std::cos(30 * M_PI * (static_cast<double>(block) + 0.5) / 100);
  }
  // Power that rises towards the slowest waves adds to the error of a flat spectrum.
  CHECK(mean_of_blocks(slow, 10).std_error >= std::sqrt(50.0 / 10 / 100));
  CHECK(mean_of_blocks(fast, 10).std_error == Approx(0).margin(1e-9));
}

TEST_CASE("Holm's correction steps down and never reorders") {
  const std::vector<double> adjusted = holm({0.04, 0.01, 0.03, 0.9});
  for (size_t i = 0; const double expected : {0.09, 0.04, 0.09, 0.9})
    CHECK(adjusted[i++] == Approx(expected));
}

TEST_CASE("a rival that is found worse stays so when any of its scores rises, however far") {
  using headbench::Key;
  size_t found_worse = 0;
  for (uint64_t repeat = 0; repeat < 300; ++repeat) {
    const Key key(repeat);
    const auto noise = [&](const char* name, size_t count, double mean, double deviation) {
      std::vector<double> values;
      for (const float z : headbench::testing::normals(count, key / name))
        values.push_back(mean + deviation * z);
      return values;
    };
    const std::vector<double> blocks = noise("blocks", 100, 0.6 * key.uniform(), 1);
    const double gap = mean_of_independent(blocks).value;
    Contest contest{
        gap, blocks, 99, 0.1, noise("runs", 3, gap, 0.05), 3, Scatter(noise("leader", 3, 0, 0.05))};
    if (gap <= 0 || p_value_of(contest) > 0.008) continue;
    ++found_worse;
    const double rise = std::pow(10, 8 * (key / "rise").uniform() - 2);
    contest.gap += rise;
    contest.blocks[key.below(100)] += 100 * rise;
    contest.runs[key.below(3)] += 3 * rise;
    CAPTURE(repeat, rise);
    CHECK(p_value_of(contest) < 0.01);  // what is forgiven goes in steps of 3%
  }
  CHECK(found_worse > 50);
}
