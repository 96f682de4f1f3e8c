#pragma once

#include <stdarg.h>
#include <sys/types.h>

typedef struct __file FILE;
typedef long fpos_t;

extern FILE __stdin, __stdout, __stderr;
#define stdin (&__stdin)
#define stdout (&__stdout)
#define stderr (&__stderr)

#define EOF (-1)
#define BUFSIZ 4096
#define FILENAME_MAX 4096
#define FOPEN_MAX 256
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

FILE *fopen(const char *path, const char *mode);
FILE *freopen(const char *path, const char *mode, FILE *file);
FILE *fdopen(int descriptor, const char *mode);
FILE *tmpfile(void);
int fclose(FILE *), fflush(FILE *), feof(FILE *), ferror(FILE *), fileno(FILE *);
void clearerr(FILE *), rewind(FILE *);
int setvbuf(FILE *, char *buffer, int mode, size_t size);
void setbuf(FILE *, char *buffer);
int fseek(FILE *, long offset, int whence);
long ftell(FILE *);
int fgetpos(FILE *, fpos_t *), fsetpos(FILE *, const fpos_t *);
int remove(const char *path), rename(const char *from, const char *to);
void perror(const char *prefix);

size_t fread(void *, size_t size, size_t count, FILE *);
int fgetc(FILE *), getc(FILE *), getchar(void), ungetc(int, FILE *);
char *fgets(char *, int size, FILE *);
#if !defined __STRICT_ANSI__ || defined _POSIX_C_SOURCE || defined _GNU_SOURCE
ssize_t getline(char **line, size_t *size, FILE *);
#endif

size_t fwrite(const void *, size_t size, size_t count, FILE *);
int fputc(int, FILE *), putc(int, FILE *), putchar(int), fputs(const char *, FILE *), puts(const char *);

int printf(const char *format, ...), vprintf(const char *format, va_list);
int fprintf(FILE *, const char *format, ...), vfprintf(FILE *, const char *format, va_list);
int sprintf(char *, const char *format, ...), vsprintf(char *, const char *format, va_list);
int snprintf(char *, size_t size, const char *format, ...), vsnprintf(char *, size_t size, const char *format, va_list);

int scanf(const char *format, ...), vscanf(const char *format, va_list);
int fscanf(FILE *, const char *format, ...), vfscanf(FILE *, const char *format, va_list);
int sscanf(const char *, const char *format, ...), vsscanf(const char *, const char *format, va_list);
