// HEADBENCH_MODEL(Class) makes a head from a Model with `name` and `summary`. It may also have:
//   Lanes log_density(Pass&, const Batch&, const Lanes& framed_values) const;  // of the next value
//   Tile trace(Pass&, const Batch&, size_t stages, Streams&) const;  // as `draw`, for each stage
#pragma once

#include <memory>

#include "headbench/head.hpp"
#include "headbench/nn/forecasting/model.hpp"
#include "headbench/nn/forecasting/quantile_paths.hpp"

namespace headbench::nn {

// The `fit` and `sample` of every trained head: one model, or several from different seeds.
class Ensemble {
 public:
  static constexpr uint32_t flags =
      HB_HEAD_CONCURRENT | HB_HEAD_BATCH_INVARIANT | HB_HEAD_TAKES_MISSING;

  void fit(const Host& host, const hb_training& training);
  void sample(const Host& host, const hb_sampling& sampling) const;
  void save(const Host& host, ModelWriter& writer) const;
  void restore(const Host& host, const hb_training& training, ModelReader& reader);

 protected:
  void declare(Options& options, std::unique_ptr<Model> (*make)());

  using LogDensity = std::function<Lanes(const Model&, Pass&, const Batch&, const Lanes&)>;
  void log_density(const hb_windows& contexts, const float* first_values,
                   const LogDensity& of_model, float* out) const;

  using Draw = std::function<Tile(const Model&, Pass&, const Batch&, Streams&)>;
  std::vector<Member> members(const Draw& draw) const;
  const Framing& framing() const { return *framing_; }

 private:
  size_t asked_members_ = automatic<size_t>;
  std::vector<std::unique_ptr<Model>> models_;
  std::vector<Parameters> parameters_;
  Key key_{0};
  std::optional<Framing> framing_;
  std::optional<QuantilePaths> quantile_paths_;
};

template <class Concrete>
class EnsembleOf final : public Ensemble {
 public:
  static constexpr const char* name = Concrete::name;
  static constexpr const char* summary = Concrete::summary;
  static constexpr bool keeps_windows = Concrete::reads_training;

  void declare(Options& options) {
    Ensemble::declare(options,
                      []() -> std::unique_ptr<Model> { return std::make_unique<Concrete>(); });
  }

  void log_density(const hb_windows& contexts, const float* first_values, float* out) const
    requires requires { &Concrete::log_density; }
  {
    const auto of_model = [](const Model& model, Pass& pass, const Batch& batch,
                             const Lanes& values) {
      return static_cast<const Concrete&>(model).log_density(pass, batch, values);
    };
    Ensemble::log_density(contexts, first_values, of_model, out);
  }

  void trace(const Host& host, const hb_sampling& sampling, size_t stages) const
    requires requires { &Concrete::trace; }
  {
    if (stages < 2) throw std::runtime_error("a trace needs two stages or more");
    const auto of_model = [=](const Model& model, Pass& pass, const Batch& batch,
                              Streams& streams) {
      return static_cast<const Concrete&>(model).trace(pass, batch, stages, streams);
    };
    draw_whole_paths({host, sampling, framing(), members(of_model)});
  }
};

}  // namespace headbench::nn

#define HEADBENCH_MODEL(...) HEADBENCH_HEAD(::headbench::nn::EnsembleOf<__VA_ARGS__>)
