#pragma once

#include <string.h>

int bcmp(const void *, const void *, size_t), ffs(int);
void bzero(void *, size_t);
