/* Runs HSAIL conformance vectors through hsa.h. docs/conformance.md describes their format. */
#pragma once

#include <hsa/hsa.h>
#include <stdbool.h>
#include <stddef.h>

/* The next word of a line, or "" at its end. */
const char *next_word(char **line);

/* Returns the number of bytes. They may overwrite the word. */
size_t unhex(const char *word, unsigned char *bytes);

/* Whether a value is near enough to the expected one, by the suite's own rules. */
bool agrees(const char *type, const char *method, const unsigned char *expected, const unsigned char *actual,
            size_t size);

/* Finds the agent. Returns false if there is none. */
bool start_runtime(void);

/* Runs the lines of a test, and may change them. Returns why it failed, or NULL. */
const char *run_test(char **lines, size_t count);
