/* What the two plugins share. They and the headers in abi/ are frozen: never edit them. */
#ifndef FIRST_ABI_UNIFORM_H
#define FIRST_ABI_UNIFORM_H

#include "abi/plugin.h"

/* A hash of its arguments, from 0 to 1. */
static inline double uniform(uint64_t seed, uint64_t stream, uint64_t index) {
  uint64_t bits = seed * 0xd1342543de82ef95U + stream * 0xaf251af3b0f025b5U + index;
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 31)) * 0x9e3779b97f4a7c15U + 1;
  return (double)(bits >> 11) * 0x1p-53;
}

#endif
