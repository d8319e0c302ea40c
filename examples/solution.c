/* A solution with one fault, for `scacco grade` to find. It marks what each piece threatens. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static char rows[9][12];
static int white_in_check, black_in_check;

static void look(int row, int column, int down, int right, int reach) {
    int is_white = isupper(rows[row][column]);
    while (reach-- > 0) {
        row += down;
        column += right;
        if (row < 0 || row > 7 || column < 0 || column > 7) return;
        if (rows[row][column] == 'K' && !is_white) white_in_check = 1;
        if (rows[row][column] == 'k' && is_white) black_in_check = 1;
        if (rows[row][column] != '.') return;
    }
}

static void threaten(int row, int column) {
    int role = tolower(rows[row][column]);
    for (int step = 0; step < 25; step++) {
        int down = step / 5 - 2, right = step % 5 - 2, length = down * down + right * right;
        if (length == 1 && strchr("kqr", role)) look(row, column, down, right, role == 'k' ? 1 : 7);
        if (length == 2 && strchr("kqb", role)) look(row, column, down, right, role == 'k' ? 1 : 7);
        if (length == 2 && role == 'p' && down < 0) look(row, column, down, right, 1);
        if (length == 5 && role == 'n') look(row, column, down, right, 1);
    }
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    int lines = 0, good = 0;
    for (; file && lines < 9 && fscanf(file, "%11s", rows[lines]) == 1; lines++)
        good += strlen(rows[lines]) == 8 && strspn(rows[lines], ".kqrbnpKQRBNP") == 8;
    if (file) fclose(file);
    if (lines != 8 || good != 8) return puts("Non è una scacchiera"), 1;

    for (int square = 0; square < 64; square++) threaten(square / 8, square % 8);
    printf("Il re bianco %sè sotto scacco\n", white_in_check ? "" : "non ");
    printf("Il re nero %sè sotto scacco\n", black_in_check ? "" : "non ");
}
