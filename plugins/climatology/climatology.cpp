#include "headbench/head.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::heads {

// The baseline that any head must beat: it ignores the context.
class Climatology {
 public:
  static constexpr const char* name = "climatology";
  static constexpr const char* summary = "the baseline: each step is a random training value";
  static constexpr uint32_t flags = HB_HEAD_CONCURRENT | HB_HEAD_BATCH_INVARIANT;

  void fit(const Host& /*host*/, const hb_training& training) { train_ = training.train; }

  void sample(const Host& /*host*/, const hb_sampling& sampling) const {
    const size_t horizon = train_->horizon;
    float* out = sampling.out;
    for (size_t context = 0; context < sampling.contexts->count; ++context) {
      const Key key = Key(sampling.seed) / "climatology" / (sampling.first_index + context);
      for (size_t value = 0; value < sampling.draws * horizon; ++value) {
        const size_t pick = (key / value).below(train_->count * horizon);
        *out++ = future_of(*train_, pick / horizon)[pick % horizon];
      }
    }
  }

 private:
  const hb_windows* train_ = nullptr;
};

}  // namespace headbench::heads

HEADBENCH_HEAD(headbench::heads::Climatology)
