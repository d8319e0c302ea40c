/* On Linux a read from a file that did not open is a crash; the C libraries of Windows let it
 * pass. This makes it one there too, so that the slip costs the same. */
#pragma once
#include <stdio.h>

static inline FILE *scacco_touch(FILE *file) {
    (void)*(volatile char *)file;
    return file;
}

#undef feof
#undef getc
#define fclose(file) fclose(scacco_touch(file))
#define feof(file) feof(scacco_touch(file))
#define fgetc(file) fgetc(scacco_touch(file))
#define fgets(text, size, file) fgets(text, size, scacco_touch(file))
#define fread(to, size, count, file) fread(to, size, count, scacco_touch(file))
#define fscanf(file, ...) fscanf(scacco_touch(file), __VA_ARGS__)
#define getc(file) getc(scacco_touch(file))
