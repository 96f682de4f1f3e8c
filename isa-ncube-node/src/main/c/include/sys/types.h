#pragma once

#include <stddef.h>
#include <stdint.h>

typedef int ssize_t, clockid_t, pid_t;
typedef long off_t, time_t, clock_t;
typedef unsigned mode_t;
