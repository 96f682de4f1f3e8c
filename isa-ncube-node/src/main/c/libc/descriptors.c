// Files without buffers.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "system.h"

int __checked(int result) {
    if (result >= 0) return result;
    errno = -result;
    return -1;
}

int open(const char *path, int flags, ...) { return __checked(system_open(path, flags)); }

int close(int descriptor) { return __checked(system_close(descriptor)); }

ssize_t read(int descriptor, void *bytes, size_t count) { return __checked(system_read(descriptor, bytes, count)); }

ssize_t write(int descriptor, const void *bytes, size_t count) {
    return __checked(system_write(descriptor, bytes, count));
}

off_t lseek(int descriptor, off_t offset, int whence) { return __checked(system_seek(descriptor, offset, whence)); }

int ftruncate(int descriptor, off_t size) { return __checked(size < 0 ? -EINVAL : system_truncate(descriptor, size)); }

int truncate(const char *path, off_t size) {
    int descriptor = open(path, O_WRONLY);
    if (descriptor < 0) return -1;
    int result = ftruncate(descriptor, size);
    close(descriptor);
    return result;
}

int unlink(const char *path) { return __checked(system_unlink(path)); }

int remove(const char *path) { return unlink(path); }

int rename(const char *from, const char *to) { return __checked(system_rename(from, to)); }
