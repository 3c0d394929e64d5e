/* What the host lends to a plugin. Every function may be called from any thread. */
#ifndef HEADBENCH_ABI_HOST_H
#define HEADBENCH_ABI_HOST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct hb_host hb_host;
struct hb_host {
  size_t size;
  void* data; /* the host's own */

  /* Runs task(data, i) for each i below count on the host's threads, and waits. Calls may nest.
   * For results that do not depend on the thread count, let each task write its own output. */
  void (*parallel_for)(const hb_host* host, size_t count, void (*task)(void* data, size_t index),
                       void* data);

  /* Reports how much of `fit` is done, from 0 to 1. Returns true. */
  bool (*progress)(const hb_host* host, double done);

  /* Shows a line to the user. */
  void (*log)(const hb_host* host, const char* message);

  /* Gives the reason why the current call is about to fail: the cause, and the remedy if any. */
  void (*fail)(const hb_host* host, const char* message);

  /* Stores a fact about a head with its results. Tables show "parameters", "updates", "encoder". */
  void (*record)(const hb_host* host, const char* name, const char* value);

  /* For hb_plugin.check: names a file that the plugin will read, beside its options' files. */
  void (*input)(const hb_host* host, const char* path);
};

#endif
