#pragma once

#include <sys/types.h>

namespace headbench::host {

// The time used so far by a process and its descendants, whether they still run or have ended.
double processor_seconds(pid_t process);

}  // namespace headbench::host
