// HEADBENCH_DECODER(Class) makes a head from a Decoder with `name` and `summary`, by adding the
// shared encoder, trainer and rollout.
#pragma once

#include <optional>

#include "headbench/head.hpp"
#include "headbench/nn/decoder.hpp"
#include "headbench/nn/inputs.hpp"

namespace headbench::nn {

class Forecaster {
 public:
  static constexpr uint32_t flags = HB_HEAD_CONCURRENT | HB_HEAD_BATCH_INVARIANT;

  explicit Forecaster(Decoder& decoder)
      : decoder_(decoder), trainer_options_(decoder.default_training()) {}

  void declare(Options& options);
  void fit(const Host& host, const hb_training& training);
  void sample(const Host& host, const hb_sampling& sampling) const;

 protected:
  // out[i] is minus the loss of first_values[i] after context i.
  void negated_loss(const hb_windows& contexts, const float* first_values, float* out) const;

  const EncoderOptions& encoder_options() const { return encoder_options_; }
  const TrainerOptions& trainer_options() const { return trainer_options_; }

 private:
  enum class Feedback { draw, mean };

  Node summarise(Pass& pass, Tile context, const hb_windows& windows, const Places& places) const;
  Examples one_step_examples(const hb_windows& windows) const;

  Decoder& decoder_;
  EncoderOptions encoder_options_;
  TrainerOptions trainer_options_;
  Feedback feedback_ = Feedback::draw;

  Key key_{0};
  Parameters parameters_{key_};
  std::optional<Encoder> encoder_;
};

namespace detail {
template <class Owned>
struct Owner {
  Owned owned;
};
}  // namespace detail

// A decoder whose loss is its negative log density says `static constexpr bool has_density = true`.
template <class Concrete>
class ForecasterWith : detail::Owner<Concrete>, public Forecaster {
 public:
  static constexpr const char* name = Concrete::name;
  static constexpr const char* summary = Concrete::summary;

  ForecasterWith() : Forecaster(this->owned) {}

  void log_density(const hb_windows& contexts, const float* first_values, float* out) const
    requires(Concrete::has_density)
  {
    negated_loss(contexts, first_values, out);
  }
};

}  // namespace headbench::nn

#define HEADBENCH_DECODER(...) HEADBENCH_HEAD(::headbench::nn::ForecasterWith<__VA_ARGS__>)
