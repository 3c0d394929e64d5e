// Drives a built plugin through its ABI inside the test's own process, on one thread.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "headbench/abi/plugin.h"

namespace headbench::testing {

struct Series {
  std::vector<double> values;
  size_t validation_start, test_start;
};

// A call that fails throws the plugin's message.
class LoadedPlugin {
 public:
  explicit LoadedPlugin(const std::string& name,
                        const std::map<std::string, std::string>& options = {});
  LoadedPlugin(const LoadedPlugin&) = delete;
  ~LoadedPlugin();

  std::vector<Series> load(size_t context, size_t horizon, size_t contexts, uint64_t seed = 0);

  // Draws x horizon.
  std::vector<double> truth(std::span<const double> context, size_t horizon, size_t draws,
                            uint64_t index = 0, uint64_t seed = 0);

  void fit(const hb_windows& train, const hb_windows& validation, uint64_t seed = 0,
           const hb_windows* all = nullptr);

  // Contexts x draws x horizon.
  std::vector<float> sample(const hb_windows& contexts, size_t draws, uint64_t first_index = 0);

  // Contexts x draws x stages x horizon.
  std::vector<float> trace(const hb_windows& contexts, size_t draws, size_t stages);

  float log_density(const hb_windows& context, float first_value);

  const std::vector<std::string>& log() const { return log_; }

 private:
  void check(bool succeeded) const;

  const hb_plugin* plugin_;
  hb_host host_;
  void* self_ = nullptr;
  std::string failure_;
  std::vector<std::string> log_;
};

}  // namespace headbench::testing
