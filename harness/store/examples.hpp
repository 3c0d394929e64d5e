// The little that figures need of a cell's draws.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace headbench::store {

// The forecast for one test context. A value in the data's units is mean + deviation * stored.
struct Example {
  size_t context = 0;
  double mean = 0, deviation = 1;
  size_t gap = 0;                   // steps between past and future
  std::vector<float> past, future;  // observed
  std::vector<float> paths;         // a few draws x steps
  std::vector<float> quantiles;     // steps x levels, where level i of n is (i + 1/2) / n
  std::vector<float> denoising;     // stages x steps x levels, for one context of a tracing head
};

inline constexpr size_t denoising_stages = 5;

struct Region {
  std::string name;
  double lower, upper;
};

struct Examples {
  std::vector<Example> contexts;  // the same ones for every head
  std::vector<Region> regions;
};

class Database;

void write_examples(const Database& database, int64_t cell, const Examples& examples);
Examples read_examples(const Database& database, int64_t cell);

}  // namespace headbench::store
