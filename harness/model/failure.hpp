#pragma once

#include <array>
#include <stdexcept>
#include <string>

namespace headbench {

// Something that a plugin did wrong. It costs that plugin's cells and no others.
struct Failure {
  enum class Kind {
    error,
    crashed,
    exited,
    timeout,
    out_of_memory,
    bad_output,
    wrote_input,
    not_a_plugin
  };
  // As in the results' `status`.
  static constexpr std::array kind_names{"error",       "crashed",       "exited",
                                         "timeout",     "out_of_memory", "bad_output",
                                         "wrote_input", "not_a_plugin"};

  Kind kind = Kind::error;  // the plugin said that it failed, or threw
  std::string message;

  const char* status() const { return kind_names.at(static_cast<size_t>(kind)); }
};

class PluginFailure : public std::runtime_error {
 public:
  PluginFailure(Failure::Kind kind, const std::string& message)
      : std::runtime_error(message), kind_(kind) {}
  explicit PluginFailure(const Failure& failure) : PluginFailure(failure.kind, failure.message) {}

  Failure::Kind kind() const { return kind_; }
  Failure failure(const std::string& prefix = "") const { return {kind_, prefix + what()}; }

 private:
  Failure::Kind kind_;
};

}  // namespace headbench
