#include <ranges>
#include <vector>

#include "headbench/head.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::heads {

// Repeats the last season, and adds the errors that doing so made on a random training window.
class SeasonalNaive {
 public:
  static constexpr const char* name = "seasonal-naive";
  static constexpr const char* summary = "a baseline: the last season again, with its past errors";
  static constexpr uint32_t flags =
      HB_HEAD_CONCURRENT | HB_HEAD_BATCH_INVARIANT | HB_HEAD_TAKES_MISSING;
  static constexpr bool restores_by_fit = true;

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
    // One that starts within its last season would show the errors of another rule.
    for (size_t window = 0; window < train_->count; ++window) {
      const auto before = context_of(*train_, window).first(train_->context - lag_ + 1);
      if (std::ranges::any_of(before | std::views::reverse, is_there)) examples_.push_back(window);
    }
    if (examples_.empty())
      std::ranges::copy(std::views::iota(size_t{0}, train_->count), std::back_inserter(examples_));
  }

  void sample(const Host& /*host*/, const hb_sampling& sampling) const {
    float* out = sampling.out;
    const size_t horizon = sampling.contexts->horizon;
    for (size_t context = 0; context < sampling.contexts->count; ++context) {
      const Key key = Key(sampling.seed) / name / (sampling.first_index + context);
      std::vector<float> repeats(horizon);
      for (size_t step = 0; step < horizon; ++step)
        repeats[step] = repeat(*sampling.contexts, context, step);
      for (size_t draw = 0; draw < sampling.draws; ++draw) {
        for (size_t step = 0; step < horizon; ++step)
          *out++ = repeats[step] + past_error(key / draw, step);
      }
    }
  }

 private:
  static bool is_there(float value) { return std::isfinite(value); }

  // The latest value at the step's place in the season, by the clock; or else the latest of all.
  float repeat(const hb_windows& windows, size_t window, size_t step) const {
    const std::span<const float> context = context_of(windows, window);
    if (lag_ > 1) {
      const uint32_t* clock = windows.clock + windows.starts[window];
      const size_t phase = clock[context.size() + step] % lag_;
      for (size_t end = context.size(); end > 0;) {
        const size_t back = (clock[end - 1] + lag_ - phase) % lag_;
        if (back == 0 && is_there(context[end - 1])) return context[end - 1];
        // Half way, since the clocks may have changed in between.
        end -= std::min(end, std::max<size_t>(back / 2, 1));
      }
    }
    return *std::ranges::find_if(context | std::views::reverse, is_there);
  }

  // In the window that the key picks, or in another where that lacks the value.
  float past_error(Key key, size_t step) const {
    for (int tries = 0; tries < 100; ++tries, key = key / "again") {
      const size_t window = examples_[key.below(examples_.size())];
      const float value = future_of(*train_, window)[step];
      if (is_there(value)) return value - repeat(*train_, window, step);
    }
    return 0;
  }

  const hb_windows* train_ = nullptr;
  std::vector<size_t> examples_;
  size_t lag_ = 1;
};

}  // namespace headbench::heads

HEADBENCH_HEAD(headbench::heads::SeasonalNaive)
