/* Stands in for the _s functions that Visual C++ tells students to use. */
#pragma once
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef int errno_t;
typedef size_t rsize_t;

/* MinGW declares some of these itself, and which depends on its version. */
#define fopen_s scacco_fopen_s
#define strncpy_s scacco_strncpy_s
#define strcpy_s scacco_strcpy_s
#define strcat_s scacco_strcat_s
#define memcpy_s scacco_memcpy_s
#define gets_s scacco_gets_s

#undef _countof
#undef _TRUNCATE
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define printf_s printf
#define fprintf_s fprintf
#define sprintf_s snprintf
#define strnlen_s strnlen
#define strtok_s strtok_r
#define scanf_s(...) scacco_scan(stdin, NULL, __VA_ARGS__)
#define fscanf_s(file, ...) scacco_scan(file, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) scacco_scan(NULL, text, __VA_ARGS__)

static inline errno_t fopen_s(FILE **file, const char *name, const char *mode) {
    *file = fopen(name, mode);
    return *file ? 0 : errno;
}

static inline errno_t strncpy_s(char *to, size_t size, const char *from, size_t most) {
    size_t length = strnlen(from, most);
    /* With _TRUNCATE, which is -1, what does not fit is left out. */
    if (length >= size && most == (size_t)-1) length = size - 1;
    if (length >= size) return *to = 0, ERANGE;
    memcpy(to, from, length);
    return to[length] = 0;
}
#define _TRUNCATE ((size_t)-1)

static inline errno_t strcpy_s(char *to, size_t size, const char *from) {
    return strncpy_s(to, size, from, strlen(from));
}

static inline errno_t strcat_s(char *to, size_t size, const char *from) {
    return strcpy_s(to + strlen(to), size - strlen(to), from);
}

static inline errno_t memcpy_s(void *to, size_t size, const void *from, size_t count) {
    return count > size ? ERANGE : (memcpy(to, from, count), 0);
}

static inline char *gets_s(char *line, size_t size) {
    if (!fgets(line, (int)size, stdin)) return NULL;
    line[strcspn(line, "\n")] = 0;
    return line;
}

/* As scanf, but a size follows each pointer for %c, %s and %[, and a longer word is refused. */
static inline int scacco_scan(FILE *file, const char *text, const char *format, ...) {
    enum { MOST = 12 };
    static char words[MOST][4096];
    void *to[MOST] = {0};
    char *real[MOST] = {0};
    unsigned room[MOST] = {0};
    int count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; count < MOST && (at = strchr(at, '%')); at++) {
        int is_skipped = *++at == '*';
        at += strspn(at, "*0123456789hlLjzt");
        if (!*at) break;
        if (*at == '%' || is_skipped) continue;
        to[count] = va_arg(arguments, void *);
        if (strchr("cs[", *at)) room[count] = va_arg(arguments, unsigned);
        if (strchr("s[", *at)) real[count] = (char *)to[count], to[count] = words[count];
        count++;
    }
    va_end(arguments);
#define SCACCO_ALL to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11]
    count = text ? sscanf(text, format, SCACCO_ALL) : fscanf(file, format, SCACCO_ALL);
    for (int i = 0; i < count; i++)
        if (real[i] && strcpy_s(real[i], room[i], words[i]) != 0) return i;
    return count;
}

#ifdef __cplusplus
template <size_t N> errno_t strcpy_s(char (&to)[N], const char *from) { return strcpy_s(to, N, from); }
template <size_t N> errno_t strcat_s(char (&to)[N], const char *from) { return strcat_s(to, N, from); }
template <size_t N> errno_t strncpy_s(char (&to)[N], const char *from, size_t most) {
    return strncpy_s(to, N, from, most);
}
template <size_t N> char *gets_s(char (&line)[N]) { return gets_s(line, N); }
#endif
