#include "headbench/nn/whole_horizon.hpp"
#include "horizon_quantiles.hpp"

namespace headbench::heads {

using RolledOut = nn::ForecasterWith<nn::DistributionDecoder<QuantileLaw>>;

class Quantile : public RolledOut {
 public:
  void declare(Options& options) {
    options.choice("mode", mode_, {"rollout", "whole"}, "one step at a time, or all at once");
    RolledOut::declare(options);
  }

  void fit(const Host& host, const hb_training& training) {
    if (mode_ == Mode::rollout) return RolledOut::fit(host, training);
    const Key key(training.seed);
    weights_ = nn::Parameters(key / "weights");
    whole_.emplace(encoder_options(), *training.train, weights_);
    host.record("encoder", whole_->encoder().describe());
    host.record("parameters", std::to_string(weights_.count()));
    nn::train(host, trainer_options(), training,
              nn::path_examples(std::bind_front(&HorizonQuantiles::loss, &*whole_)), key, weights_);
  }

  void sample(const Host& host, const hb_sampling& sampling) const {
    if (mode_ == Mode::rollout) return RolledOut::sample(host, sampling);
    nn::draw_whole_paths(host, sampling, weights_,
                         std::bind_front(&HorizonQuantiles::draw, &*whole_));
  }

 private:
  enum class Mode { rollout, whole };

  Mode mode_ = Mode::rollout;
  nn::Parameters weights_{Key(0)};
  std::optional<HorizonQuantiles> whole_;
};

}  // namespace headbench::heads

HEADBENCH_HEAD(headbench::heads::Quantile)
