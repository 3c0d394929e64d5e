#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace headbench::host {

// A cell's status in the results.
namespace status {
inline constexpr const char* ok = "ok";
inline constexpr const char* error = "error";  // the plugin said that it failed, or threw
inline constexpr const char* crashed = "crashed";
inline constexpr const char* exited = "exited";
inline constexpr const char* timeout = "timeout";
inline constexpr const char* out_of_memory = "out_of_memory";
inline constexpr const char* bad_output = "bad_output";
inline constexpr const char* wrote_input = "wrote_input";
inline constexpr const char* not_a_plugin = "not_a_plugin";
}  // namespace status

// Something that a plugin did wrong. It costs that plugin's cells and no others.
class PluginFailure : public std::runtime_error {
 public:
  PluginFailure(std::string status, const std::string& message)
      : std::runtime_error(message), status_(std::move(status)) {}

  const std::string& status() const { return status_; }

 private:
  std::string status_;
};

}  // namespace headbench::host
