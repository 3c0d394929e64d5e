#pragma once

#include <chrono>

#include "harness/worker/child/library.hpp"
#include "harness/worker/protocol.hpp"

namespace headbench::worker {

// Takes FitProgress and LogLine, one at a time.
using Notify = std::function<void(const Reply&)>;

// A plugin with its settings, and the hb_host that it is lent.
class Instance {
 public:
  Instance(Create request, Notify notify);
  Instance(const Instance&) = delete;
  ~Instance();

  Check::Result check();
  void create();

  const Library& library() const { return library_; }
  void* self() const { return self_; }
  const Facts& facts() const { return facts_; }

  // Throws the reason that the plugin gave, unless its call succeeded.
  void require(bool succeeded);
  // For a call whose result cannot say so: whether it has given a reason since this was last asked.
  std::optional<std::string> take_failure();

 private:
  hb_host make_host();
  template <class Call>
  auto with_settings(const Call& call);

  std::string path_;
  Library library_;
  std::vector<Setting> settings_;
  Notify notify_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point last_progress_;
  std::optional<std::string> failure_;
  bool has_crashed_ = false;
  Facts facts_;
  Check::Result checked_;
  hb_host host_;
  void* self_ = nullptr;
};

}  // namespace headbench::worker
