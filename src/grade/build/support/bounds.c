/* What -fsanitize=bounds calls, for compilers that come without the sanitizers' libraries, as
 * those for Windows do. It reports each place once, in the real library's words. */
#include <stdio.h>

struct place {
    const char *file;
    unsigned line, column;
};

#ifdef __cplusplus
extern "C"
#endif
void __ubsan_handle_out_of_bounds(void *data, void *index) {
    struct place *place = (struct place *)data;
    (void)index;
    if (place->line == 0) return;
    fprintf(stderr, "%s:%u:%u: runtime error: index out of bounds\n", place->file, place->line, place->column);
    place->line = 0;
}
