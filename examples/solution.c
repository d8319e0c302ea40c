#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char board[8][16];

static int threatens(int row, int column, int king_row, int king_column) {
    int down = king_row - row, right = king_column - column;
    int step_down = (down > 0) - (down < 0), step_right = (right > 0) - (right < 0);
    char piece = board[row][column], role = (char)tolower(piece);
    if (role == 'k') return abs(down) < 2 && abs(right) < 2;
    if (role == 'n') return abs(down * right) == 2;
    if (role == 'p') return abs(right) == 1 && down == -1;
    if (!(role != 'b' && down * right == 0) && !(role != 'r' && abs(down) == abs(right))) return 0;
    do {
        row += step_down;
        column += step_right;
    } while (board[row][column] == '.');
    return row == king_row && column == king_column;
}

static const char *verdict(char king, const char *enemies) {
    for (int to = 0; to < 64; to++)
        for (int from = 0; board[to / 8][to % 8] == king && from < 64; from++)
            if (strchr(enemies, board[from / 8][from % 8]) && threatens(from / 8, from % 8, to / 8, to % 8))
                return "è";
    return "non è";
}

int main(int argc, char **argv) {
    FILE *file = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!file) return puts("Il file non si apre"), 1;
    int rows = 0;
    while (rows < 8 && fscanf(file, "%15s", board[rows]) == 1 && strlen(board[rows]) == 8 &&
           strspn(board[rows], ".kqrbnpKQRBNP") == 8)
        rows++;
    char extra;
    int is_board = rows == 8 && fscanf(file, " %c", &extra) != 1;
    fclose(file);
    if (!is_board) return puts("Il file non va bene"), 1;
    printf("Il re bianco %s sotto scacco\n", verdict('K', "kqrbnp"));
    printf("Il re nero %s sotto scacco\n", verdict('k', "KQRBNP"));
    return 0;
}
