// A head that is sound but for one fault, named by the file that it is loaded from.
#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "headbench/abi/plugin.h"

// Outside the unnamed namespace, so that a build without the version script exports it.
int stray_symbol = 0;

namespace {

const std::string& own_name() {
  static const std::string name = [] {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&own_name), &library);
    return std::filesystem::path(library.dli_fname).stem().string();
  }();
  return name;
}

bool is(std::string_view fault) { return own_name() == fault; }

std::atomic<bool> used_threads = false;

void notice_threads(const hb_host* host) {
  const auto task = [](void* /*data*/, size_t /*index*/) {
    if (syscall(SYS_gettid) != getpid()) used_threads = true;
    if (!used_threads) usleep(1000);
  };
  host->parallel_for(host, 200, task, nullptr);
}

bool fit(void* self, const hb_training* /*training*/) {
  if (is("counts_threads")) notice_threads(static_cast<const hb_host*>(self));
  if (is("segfaults")) raise(SIGSEGV);
  if (is("aborts")) std::abort();
  if (is("throws")) throw std::runtime_error("thrown on purpose");
  if (is("exits")) std::exit(0);
  // As operator new does, but for AddressSanitizer's, which ends the process.
  if (is("exhausts_memory")) throw std::bad_alloc();
  if (is("prints")) std::puts("chatter on standard output");
  if (is("changes_rounding")) std::fesetround(FE_UPWARD);
  if (is("hangs")) {
    // With a child of its own, which must not outlive the run either.
    if (fork() > 0) std::fprintf(stderr, "hanging in group %d\n", getpgrp());
    for (;;) pause();
  }
  return true;
}

// What some faults add to a sound draw, the last value of the context.
float error_of(const hb_sampling& sampling, size_t place) {
  if (is("stratifies")) return static_cast<float>(place) / 100;
  if (is("shares_noise")) return static_cast<float>(sampling.seed % 1000) / 1000;
  if (is("ignores_seed")) return static_cast<float>(getpid() % 1000);
  if (is("misdeclares_batching")) return static_cast<float>(sampling.contexts->count);
  return is("counts_threads") && used_threads ? 1 : 0;
}

bool sample(void* /*self*/, const hb_sampling* sampling) {
  const hb_windows& contexts = *sampling->contexts;
  const size_t per_context = sampling->draws * contexts.horizon;
  for (size_t i = 0; i + is("leaves_unwritten") < contexts.count * per_context; ++i) {
    sampling->out[i] = contexts.values[contexts.starts[i / per_context] + contexts.context - 1];
    sampling->out[i] += error_of(*sampling, i % per_context);
  }
  if (is("draws_nan") && sampling->first_index == 0) sampling->out[7 * per_context + 2] = NAN;
  if (is("writes_contexts")) const_cast<float*>(contexts.values)[0] += 1;
  return true;
}

bool first_step(void* /*self*/, const hb_windows* contexts, const float* /*first_values*/,
                float* out) {
  std::fill_n(out, contexts->count, is("nan_density") ? NAN : -1);
  static std::atomic<bool> asked_before = false;
  if (is("zero_density") && !asked_before.exchange(true)) out[0] = -INFINITY;
  return true;
}

const void* extension(const char* id) {
  static const hb_log_density density{sizeof(hb_log_density), first_step};
  const bool has_density = is("nan_density") || is("zero_density");
  return has_density && std::string_view(id) == HB_LOG_DENSITY ? &density : nullptr;
}

[[gnu::constructor]] void on_loading() {
  if (is("crashes_loading")) raise(SIGSEGV);
}

}  // namespace

#ifdef MISSING_FUNCTION
extern "C" void* MISSING_FUNCTION(const hb_host*, const hb_settings*);
#endif

const hb_plugin* headbench_plugin() {
  static const hb_head head{sizeof(hb_head),
                            is("misdeclares_batching") ? uint32_t{HB_HEAD_BATCH_INVARIANT} : 0, fit,
                            sample};
  static const hb_plugin plugin{.abi_version = is("wrong_abi") ? 999U : HB_ABI_VERSION,
                                .size = sizeof(hb_plugin),
                                .name = own_name().c_str(),
                                .summary = "faulty on purpose",
#ifdef MISSING_FUNCTION
                                .create = MISSING_FUNCTION,
#else
                                .create = [](const hb_host* host, const hb_settings*) -> void* {
                                  return const_cast<hb_host*>(host);
                                },
#endif
                                .destroy = [](void*) {},
                                .head = &head,
                                .extension = extension};
  return &plugin;
}
