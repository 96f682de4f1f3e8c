// Shared by the units of the device library. Each .cl file here is one unit; see docs/builtins.md.
#pragma once

// Defines a built-in function under the mangled name by which programs call it.
#define BUILTIN __attribute__((overloadable))
