#include <algorithm>
#include <vector>

#include "headbench/head.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::heads {

// The baseline that any head must beat: it ignores the context.
class Climatology {
 public:
  static constexpr const char* name = "climatology";
  static constexpr const char* summary =
      "the baseline: random training values, by time of day if there is a season";
  static constexpr uint32_t flags =
      HB_HEAD_CONCURRENT | HB_HEAD_BATCH_INVARIANT | HB_HEAD_TAKES_MISSING;
  static constexpr bool restores_by_fit = true;

  void fit(const Host& /*host*/, const hb_training& training) {
    train_ = &final_windows(training);
    by_phase_.resize(train_->season);
    size_t row = 0;
    for (size_t window = 0; window < train_->count && !by_phase_.empty(); ++window) {
      const size_t origin = train_->starts[window] + train_->context;
      for (row = std::max(row, origin); row < origin + train_->horizon; ++row) {
        if (std::isfinite(train_->values[row]))
          by_phase_[train_->clock[row] % train_->season].push_back(train_->values[row]);
      }
    }
  }

  void sample(const Host& /*host*/, const hb_sampling& sampling) const {
    const hb_windows& contexts = *sampling.contexts;
    float* out = sampling.out;
    for (size_t context = 0; context < contexts.count; ++context) {
      const Key key = Key(sampling.seed) / "climatology" / (sampling.first_index + context);
      const size_t origin = contexts.starts[context] + contexts.context;
      for (size_t value = 0; value < sampling.draws * contexts.horizon; ++value) {
        *out++ = draw(contexts, origin + value % contexts.horizon, key / value);
      }
    }
  }

 private:
  float draw(const hb_windows& contexts, size_t row, Key key) const {
    if (!by_phase_.empty()) {
      const std::vector<float>& values = by_phase_[contexts.clock[row] % by_phase_.size()];
      if (!values.empty()) return values[key.below(values.size())];
    }
    for (;; key = key / "again") {
      const size_t pick = key.below(train_->count * train_->horizon);
      const float value = future_of(*train_, pick / train_->horizon)[pick % train_->horizon];
      if (std::isfinite(value)) return value;
    }
  }

  const hb_windows* train_ = nullptr;
  std::vector<std::vector<float>> by_phase_;
};

}  // namespace headbench::heads

HEADBENCH_HEAD(headbench::heads::Climatology)
