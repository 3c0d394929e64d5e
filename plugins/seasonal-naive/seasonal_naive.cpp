#include "headbench/head.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::heads {

// Repeats the last season, and adds the errors that doing so made on a random training window.
class SeasonalNaive {
 public:
  static constexpr const char* name = "seasonal-naive";
  static constexpr const char* summary = "a baseline: the last season again, with its past errors";
  static constexpr uint32_t flags = HB_HEAD_CONCURRENT | HB_HEAD_BATCH_INVARIANT;

  void fit(const Host& host, const hb_training& training) {
    train_ = &final_windows(training);
    if (training.season > train_->context) {
      host.log(
          "the context is shorter than the season, so the last value is repeated; raise --context "
          "to " +
          std::to_string(training.season));
    } else if (training.season > 0) {
      lag_ = training.season;
    }
  }

  void sample(const Host& /*host*/, const hb_sampling& sampling) const {
    float* out = sampling.out;
    for (size_t context = 0; context < sampling.contexts->count; ++context) {
      const Key key = Key(sampling.seed) / name / (sampling.first_index + context);
      const auto last_season = context_of(*sampling.contexts, context).last(lag_);
      for (size_t draw = 0; draw < sampling.draws; ++draw) {
        const size_t window = (key / draw).below(train_->count);
        const auto its_last_season = context_of(*train_, window).last(lag_);
        for (size_t step = 0; const float value : future_of(*train_, window)) {
          const size_t phase = step++ % lag_;
          *out++ = last_season[phase] + (value - its_last_season[phase]);
        }
      }
    }
  }

 private:
  const hb_windows* train_ = nullptr;
  size_t lag_ = 1;
};

}  // namespace headbench::heads

HEADBENCH_HEAD(headbench::heads::SeasonalNaive)
