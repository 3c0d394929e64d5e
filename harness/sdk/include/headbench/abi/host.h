/* What the host lends to a plugin. Every function may be called from any thread. */
#ifndef HEADBENCH_ABI_HOST_H
#define HEADBENCH_ABI_HOST_H

#include <stdbool.h>
#include <stddef.h>

#include "options.h"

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

  /* Also for hb_plugin.check, where the settings decide what a plugin is. The first declares a
   * further option. The second withdraws an ability: an extension's id, or one of those below. */
  void (*option)(const hb_host* host, const hb_option* option);
  void (*lack)(const hb_host* host, const char* ability);

  /* As `fail`, where code that the plugin runs has crashed, and no input is at fault. */
  void (*crash)(const hb_host* host, const char* message);
};

#define HB_MISSING_VALUES "missing values" /* HB_HEAD_TAKES_MISSING */
#define HB_OWN_KIND "own kind" /* of a head whose settings name a dataset, or the reverse */

#endif
