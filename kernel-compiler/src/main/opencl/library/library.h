// Shared by the units of the device library. Each .cl file here is one unit; see docs/builtins.md.
#pragma once

// Defines a built-in function under the mangled name by which programs call it.
#define BUILTIN __attribute__((overloadable))

// For a large static function with many callers. It keeps the unit small, and is inlined into each kernel all the same.
#define SHARED static __attribute__((noinline))

// Tells the user, once for each source line, what the program did wrong there. The text must be a literal.
void __report_misuse(constant char *text);

// Local memory of a constant size. All that ask for one size in a kernel get the same bytes.
local void *__group_scratch(uint bytes);
