// A head without a network: a draw is what followed a training context with a like last value.
#include <algorithm>
#include <numeric>
#include <vector>

#include "headbench/head.hpp"
#include "headbench/simd/random.hpp"

namespace {

using namespace headbench;

class Analogues {
 public:
  static constexpr const char* name = "analogues";
  static constexpr const char* summary = "the futures of training contexts that ended alike";
  static constexpr uint32_t flags = HB_HEAD_CONCURRENT | HB_HEAD_BATCH_INVARIANT;

  void declare(Options& options) {
    options.number("neighbours", neighbours_, {1, 1e6}, "training windows to draw from");
  }

  void fit(const Host& /*host*/, const hb_training& training) {
    train_ = training.train;  // valid until the head is destroyed
    neighbours_ = std::min(neighbours_, train_->count);
    order_.resize(train_->count);
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, [&](size_t window) { return last_value(window); });
  }

  void sample(const Host& /*host*/, const hb_sampling& sampling) const {
    float* out = sampling.out;
    for (size_t context = 0; context < sampling.contexts->count; ++context) {
      const size_t first = first_neighbour(context_of(*sampling.contexts, context).back());
      // Keyed by the context's number in the run, so that batching cannot matter.
      const Key key = Key(sampling.seed) / (sampling.first_index + context);
      for (size_t draw = 0; draw < sampling.draws; ++draw) {
        const size_t window = order_[first + (key / draw).below(neighbours_)];
        out = std::ranges::copy(future_of(*train_, window), out).out;
      }
    }
  }

 private:
  float last_value(size_t window) const { return context_of(*train_, window).back(); }

  size_t first_neighbour(float value) const {
    const auto is_lower = [&](size_t window) { return last_value(window) < value; };
    const size_t rank = std::ranges::partition_point(order_, is_lower) - order_.begin();
    return std::min(rank - std::min(rank, neighbours_ / 2), order_.size() - neighbours_);
  }

  size_t neighbours_ = 100;
  const hb_windows* train_ = nullptr;
  std::vector<size_t> order_;  // training windows, by their contexts' last values
};

}  // namespace

HEADBENCH_HEAD(Analogues)
