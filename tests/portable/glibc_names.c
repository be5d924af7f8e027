// Debian builds its libraries for glibc alone. With these few names of glibc's they load under
// musl too, so that the whole of scree, built for musl, can be run there. No size is checked.
#include <fcntl.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct random_data;

// NOLINTBEGIN(*-reserved-identifier, *-unused-parameters, *-security.*, *-inconsistent-*)

#define PRINT_WITH(call)                                                                           \
    va_list values;                                                                                \
    va_start(values, format);                                                                      \
    const int length = call;                                                                       \
    va_end(values);                                                                                \
    return length

int __printf_chk(int flag, const char *format, ...) {
    PRINT_WITH(vprintf(format, values));
}

int __fprintf_chk(FILE *stream, int flag, const char *format, ...) {
    PRINT_WITH(vfprintf(stream, format, values));
}

int __sprintf_chk(char *to, int flag, size_t room, const char *format, ...) {
    PRINT_WITH(vsprintf(to, format, values));
}

int __snprintf_chk(char *to, size_t size, int flag, size_t room, const char *format, ...) {
    PRINT_WITH(vsnprintf(to, size, format, values));
}

int __vfprintf_chk(FILE *stream, int flag, const char *format, va_list values) {
    return vfprintf(stream, format, values);
}

int __vsnprintf_chk(char *to, size_t size, int flag, size_t room, const char *format,
                    va_list values) {
    return vsnprintf(to, size, format, values);
}

void *__memcpy_chk(void *to, const void *from, size_t size, size_t room) {
    return memcpy(to, from, size);
}

char *__strcpy_chk(char *to, const char *from, size_t room) {
    return strcpy(to, from);
}

char *__strncpy_chk(char *to, const char *from, size_t size, size_t room) {
    return strncpy(to, from, size);
}

char *__realpath_chk(const char *path, char *to, size_t room) {
    return realpath(path, to);
}

void __longjmp_chk(jmp_buf place, int value) {
    longjmp(place, value);
}

long __fdelt_chk(long fd) {
    return fd / (8 * (long)sizeof(long));
}

int __open_2(const char *path, int flags) {
    return open(path, flags);
}

// Check asks for these, and no thread is ever cancelled.
void __pthread_register_cancel(void *place) {}
void __pthread_unregister_cancel(void *place) {}

void arc4random_buf(void *bytes, size_t size) {
    if (getentropy(bytes, size) != 0) abort();
}

int initstate_r(unsigned seed, char *state, size_t size, struct random_data *data) {
    return srandom(seed), 0;
}

int random_r(struct random_data *data, int *value) {
    return *value = (int)random(), 0;
}

// NOLINTEND(*-reserved-identifier, *-unused-parameters, *-security.*, *-inconsistent-*)
