// Every kernel against a plain loop, at awkward sizes, on each instruction set that is present.
#include <algorithm>
#include <numbers>

#include "datasets/double-well/euler_maruyama.hpp"
#include "headbench/simd/activation.hpp"
#include "headbench/simd/adamw.hpp"
#include "headbench/simd/dense.hpp"
#include "headbench/simd/sparse_mlp.hpp"
#include "headbench/simd/transpose.hpp"
#include "support/catch.hpp"
#include "support/instruction_sets.hpp"
#include "support/random_tiles.hpp"
#include "support/sample_mean.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

struct Weights {
  Weights(size_t inputs, size_t outputs, uint64_t seed)
      : stride(simd::weight_stride(outputs)), rows(random_tile(tile_count(inputs * stride), seed)) {
    for (size_t i = 0; i < inputs; ++i) std::fill(row(i) + outputs, row(i) + stride, 0.0F);
  }
  float* row(size_t input) { return rows[0].data() + input * stride; }

  size_t stride;
  std::vector<Lanes> rows;
};

double largest_error(ConstTile actual, const auto& expected) {
  double largest = 0;
  for (size_t row = 0; row < actual.size(); ++row) {
    for (size_t lane = 0; lane < lane_count; ++lane) {
      const double error = std::abs(actual[row][lane] - expected(row, lane));
      if (!(error <= largest)) largest = std::isnan(error) ? INFINITY : error;
    }
  }
  return largest;
}

// With zeros in place of the values below `limit`, as after ReLU.
std::vector<Lanes> thinned(std::vector<Lanes> tile, float limit) {
  for (Lanes& row : tile) std::ranges::replace_if(row, [&](float x) { return x < limit; }, 0.0F);
  return tile;
}

// Float32 sums of up to 256 terms below 1.
constexpr double sum_tolerance = 5e-5;

}  // namespace

TEST_CASE("dense layers and their gradients match plain loops") {
  const InstructionSet set(GENERATE(from_range(instruction_sets())));
  const size_t inputs = GENERATE(1, 7, 33, 100);
  const size_t outputs = GENERATE(1, 5, 17, 64, 128);
  const float zero_below = GENERATE(-1.0F, 0.8F);
  CAPTURE(set.name(), inputs, outputs, zero_below);
  Weights weights(inputs + 1, outputs, 1);
  const auto in = thinned(random_tile(inputs, 2), zero_below);
  const auto other = thinned(random_tile(outputs, 3), zero_below);

  std::vector<Lanes> out(outputs);
  for (const bool extras : {false, true}) {
    simd::dense({weights.row(0), extras ? weights.row(inputs) : nullptr,
                 extras ? ConstTile(other) : ConstTile(), extras},
                in, out);
    CHECK(largest_error(out, [&](size_t o, size_t lane) {
            double sum = extras ? weights.row(inputs)[o] + other[o][lane] : 0;
            for (size_t i = 0; i < inputs; ++i) sum += weights.row(i)[o] * in[i][lane];
            return extras ? std::max(sum, 0.0) : sum;
          }) < sum_tolerance);
  }

  auto in_gradient = in;
  Weights gradient = weights;
  simd::dense_backward(weights.row(0), in, other,
                       {gradient.row(0), gradient.row(inputs), in_gradient});
  CHECK(largest_error(in_gradient, [&](size_t i, size_t lane) {
          double sum = in[i][lane];
          for (size_t o = 0; o < outputs; ++o) sum += weights.row(i)[o] * other[o][lane];
          return sum;
        }) < sum_tolerance);
  CHECK(largest_error(gradient.rows, [&](size_t row, size_t column) {
          const size_t i = (row * lane_count + column) / weights.stride;
          const size_t o = (row * lane_count + column) % weights.stride;
          double sum = weights.rows[row][column];
          for (size_t lane = 0; lane < lane_count && i <= inputs && o < outputs; ++lane) {
            sum += (i < inputs ? in[i][lane] : 1) * other[o][lane];
          }
          return sum;
        }) < sum_tolerance);
}

TEST_CASE("a lane's result is the same to the bit, whatever the other lanes hold") {
  const InstructionSet set(GENERATE(from_range(instruction_sets())));
  for (uint64_t trial = 0; trial < 40; ++trial) {
    const Key key = Key(9) / trial;
    const size_t inputs = 1 + (key / 0).below(150);
    const size_t outputs = 1 + (key / 1).below(150);
    CAPTURE(set.name(), trial, inputs, outputs);
    Weights weights(inputs + 1, outputs, trial);
    const auto addend = random_tile(trial % 3 == 0 ? outputs : 0, 1);
    // Zeros, and runs of equal lanes in the first rows, each open a shortcut.
    auto in = thinned(random_tile(inputs, trial), trial % 2 == 0 ? -1.0F : 0.7F);
    const size_t run = 1 + (key / 2).below(80);
    for (Lanes& row : Tile(in).first(std::min(inputs, (key / 3).below(2 * inputs)))) {
      for (size_t lane = 0; lane < lane_count; ++lane) row[lane] = row[lane - lane % run];
    }
    const size_t kept = (key / 4).below(lane_count);
    auto alone = random_tile(inputs, 77);
    for (size_t i = 0; i < inputs; ++i) alone[i][kept] = in[i][kept];
    const auto result = [&](ConstTile tile) {
      std::vector<Lanes> out(outputs);
      simd::dense({weights.row(0), weights.row(inputs), addend, trial % 5 < 3}, tile, out);
      std::vector<float> column(outputs);
      std::ranges::transform(out, column.begin(), [&](const Lanes& row) { return row[kept]; });
      return column;
    };
    REQUIRE(result(in) == result(alone));
  }
}

TEST_CASE("a NaN among many zeros is not passed over") {
  const InstructionSet set(GENERATE(from_range(instruction_sets())));
  Weights weights(64, 64, 1);
  auto in = thinned(random_tile(64, 2), 0.8F);
  in[40][3] = NAN;
  std::vector<Lanes> out(64);
  simd::dense({weights.row(0)}, in, out);
  CHECK(std::isnan(out[0][3]));
  CHECK(std::isfinite(out[0][4]));
}

TEST_CASE("the sparse MLP matches a dense plain loop") {
  const InstructionSet set(GENERATE(from_range(instruction_sets())));
  const size_t width = GENERATE(1, 15, 17, 48, 50, 64);
  CAPTURE(set.name(), width);
  const auto lane_bias = random_tile(width, 1);
  std::vector<Lanes> by_lane(simd::weight_stride(width));
  simd::transpose(lane_bias, by_lane[0].data());
  Weights vectors(4, width, 2);
  Weights hidden(width, width, 3);
  const Lanes in = random_tile(1, 4)[0];
  const Lanes out = simd::sparse_mlp({width, by_lane[0].data(), vectors.row(0), vectors.row(1),
                                      hidden.row(0), vectors.row(2), vectors.row(3), 0.5F},
                                     in);
  CHECK(largest_error({&out, 1}, [&](size_t, size_t lane) {
          double total = 0.5;
          for (size_t o = 0; o < width; ++o) {
            double sum = vectors.row(2)[o];
            for (size_t i = 0; i < width; ++i) {
              const double unit =
                  lane_bias[i][lane] + vectors.row(0)[i] + in[lane] * vectors.row(1)[i];
              sum += std::max(unit, 0.0) * hidden.row(i)[o];
            }
            total += std::max(sum, 0.0) * vectors.row(3)[o];
          }
          return total;
        }) < sum_tolerance);
}

TEST_CASE("element-wise kernels match plain loops") {
  const InstructionSet set(GENERATE(from_range(instruction_sets())));
  CAPTURE(set.name());
  auto x = random_tile(3, 1, 8);
  x[0][0] = -200;
  x[0][1] = 200;
  const auto y = random_tile(3, 2);
  const auto after = [&](auto kernel) {
    auto values = y;
    kernel(x, values);
    return values;
  };
  CHECK(largest_error(after(simd::add), [&](size_t r, size_t l) { return x[r][l] + y[r][l]; }) ==
        0);
  CHECK(largest_error(after(simd::multiply),
                      [&](size_t r, size_t l) { return x[r][l] * y[r][l]; }) == 0);
  CHECK(largest_error(after(simd::relu_backward),
                      [&](size_t r, size_t l) { return x[r][l] > 0 ? y[r][l] : 0; }) == 0);

  auto values = x;
  auto slopes = x;
  simd::silu(values, slopes);
  const auto silu = [](double at) { return at / (1 + std::exp(-at)); };
  CHECK(largest_error(values, [&](size_t r, size_t l) { return silu(x[r][l]); }) < 2e-6);
  CHECK(largest_error(slopes, [&](size_t r, size_t l) {
          return (silu(x[r][l] + 1e-5) - silu(x[r][l] - 1e-5)) / 2e-5;
        }) < 2e-6);

  Lanes positions = y[0];
  const auto normals = random_tile(7, 3);
  double_well::euler_maruyama(0.02F, 0.07F, normals, positions);
  CHECK(largest_error({&positions, 1}, [&](size_t, size_t lane) {
          double at = y[0][lane];
          for (const Lanes& z : normals) at += (at - at * at * at) * 0.02 + 0.07 * z[lane];
          return at;
        }) < 1e-6);
}

TEST_CASE("AdamW matches the paper's formula") {
  const InstructionSet set(GENERATE(from_range(instruction_sets())));
  CAPTURE(set.name());
  const auto start = random_tile(3, 1);
  const std::array gradients{random_tile(3, 2), random_tile(3, 3), random_tile(3, 4)};
  auto weights = start;
  std::vector<Lanes> means(3);
  std::vector<Lanes> squares(3);
  for (size_t t = 1; t <= 3; ++t) {
    simd::adamw({0.01F, 0.1F, 0.5F, t}, gradients.at(t - 1), means, squares, weights);
  }
  CHECK(largest_error(weights, [&](size_t row, size_t lane) {
          double weight = start[row][lane], mean = 0, square = 0;
          for (int t = 1; t <= 3; ++t) {
            const double g = 0.5 * gradients.at(t - 1)[row][lane];
            mean = 0.9 * mean + 0.1 * g;
            square = 0.999 * square + 0.001 * g * g;
            const double root = std::sqrt(square / (1 - std::pow(0.999, t)));
            weight -= 0.01 * (mean / (1 - std::pow(0.9, t)) / (root + 1e-8) + 0.1 * weight);
          }
          return weight;
        }) < 1e-6);

  double sum = 0;
  for (const Lanes& row : start) {
    for (const double value : row) sum += value * value;
  }
  CHECK(simd::sum_of_squares(start) == Approx(sum).epsilon(1e-6));
}

TEST_CASE("streams match xoshiro128++ and Box-Muller written plainly") {
  const InstructionSet set(GENERATE(from_range(instruction_sets())));
  CAPTURE(set.name());
  const Key key(7);
  Streams streams(key, 100);
  std::vector<Lanes> drawn(6);
  drawn[0] = streams.uniform();
  streams.fill_normal(Tile(drawn).subspan(1));
  CHECK(largest_error(drawn, [&](size_t row, size_t lane) {
          const auto state = std::bit_cast<std::array<uint32_t, 4>>(
              std::array{(key / (100 + lane) / 0).bits(), (key / (100 + lane) / 1).bits()});
          const auto word = [&](size_t index) {
            auto [a, b, c, d] = state;
            for (size_t i = 0; i < index; ++i) {
              std::tie(a, b, c, d) =
                  std::tuple(a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 9), std::rotl(b ^ d, 11));
            }
            return std::rotl(a + d, 7) + a;
          };
          const auto unit = [&](size_t index) { return ((word(index) >> 9) + 0.5) * 0x1p-23; };
          if (row == 0) return unit(0);
          const size_t first = row - (row + 1) % 2;
          const double radius = std::sqrt(-2 * std::log(((word(first) >> 1) + 0.5) * 0x1p-31));
          const double angle = std::numbers::pi * (unit(first + 1) - 0.5 + word(first + 1) % 2);
          return radius * (row == first ? std::cos(angle) : std::sin(angle));
        }) < 5e-6);
}

TEST_CASE("normals have the right tails, and are independent between rows and lanes") {
  Streams streams(Key(1));
  std::vector<Lanes> z(20000);
  streams.fill_normal(z);
  const auto check = [&](double expected, const auto& statistic) {
    SampleMean sample;
    for (size_t row = 0; row < z.size(); row += 2) {
      for (size_t lane = 0; lane < lane_count; lane += 2) {
        sample.add(statistic(z[row][lane], z[row + 1][lane], z[row][lane + 1]));
      }
    }
    CHECK(sample.errors_from(expected) < allowed_errors);
  };
  for (const double cut : {-3.0, -1.0, 0.0, 0.5, 3.0}) {
    const double below = std::erfc(-cut / std::numbers::sqrt2) / 2;
    check(below, [&](double a, double, double) { return a < cut; });
    check(below, [&](double, double b, double) { return b < cut; });
    check(below, [&](double a, double b, double c) { return (a + b + c) / std::sqrt(3) < cut; });
  }
  check(1, [](double a, double b, double c) { return a * a * b * b * c * c; });
}
