// A head that is sound but for one fault, named by FAULT. Each fault is built as a plugin of its
// own.
#include <unistd.h>

#include <cfenv>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "headbench/abi/plugin.h"

namespace {

void* volatile hoard;

bool is(const char* fault) { return std::strcmp(FAULT, fault) == 0; }

bool fit(void* /*self*/, const hb_training* /*training*/) {
  if (is("segfaults")) raise(SIGSEGV);
  if (is("aborts")) std::abort();
  if (is("throws")) throw std::runtime_error("thrown on purpose");
  if (is("exits")) std::exit(0);
  if (is("exhausts_memory")) hoard = ::operator new(size_t{1} << 60);
  if (is("prints")) std::puts("chatter on standard output");
  if (is("changes_rounding")) std::fesetround(FE_UPWARD);
  if (is("hangs")) {
    // With a child of its own, which must not outlive the run either.
    if (fork() > 0) std::fprintf(stderr, "hanging in group %d\n", getpgrp());
    for (;;) pause();
  }
  return true;
}

bool sample(void* /*self*/, const hb_sampling* sampling) {
  const hb_windows& contexts = *sampling->contexts;
  const size_t per_context = sampling->draws * contexts.horizon;
  for (size_t i = 0; i + is("leaves_unwritten") < contexts.count * per_context; ++i) {
    sampling->out[i] = contexts.values[contexts.starts[i / per_context] + contexts.context - 1];
    if (is("stratifies"))
      sampling->out[i] += static_cast<float>(i % per_context) / static_cast<float>(per_context);
    if (is("shares_noise")) sampling->out[i] += static_cast<float>(sampling->seed % 1000) / 1000;
  }
  if (is("draws_nan") && sampling->first_index == 0) sampling->out[7 * per_context + 2] = NAN;
  if (is("writes_contexts")) const_cast<float*>(contexts.values)[0] += 1;
  return true;
}

[[gnu::constructor]] void on_loading() {
  if (is("crashes_loading")) raise(SIGSEGV);
}

}  // namespace

#ifdef MISSING_FUNCTION
extern "C" void* MISSING_FUNCTION(const hb_host*, const hb_settings*);
#endif

const hb_plugin* headbench_plugin() {
  static const hb_head head{sizeof(hb_head), 0, fit, sample};
  static const hb_plugin plugin{.abi_version = is("wrong_abi") ? 999U : HB_ABI_VERSION,
                                .size = sizeof(hb_plugin),
                                .name = FAULT,
                                .summary = "faulty on purpose",
#ifdef MISSING_FUNCTION
                                .create = MISSING_FUNCTION,
#else
                                .create = [](const hb_host*, const hb_settings*) -> void* {
                                  return std::malloc(1);
                                },
#endif
                                .destroy = std::free,
                                .head = &head};
  return &plugin;
}
