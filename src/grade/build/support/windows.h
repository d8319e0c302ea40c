/* Stands in for the calls with which students set up a Windows console. They do nothing. */
#pragma once
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE;
typedef int BOOL;
typedef unsigned short WORD;
typedef unsigned int UINT, DWORD;
typedef struct { short X, Y; } COORD;

#define TRUE 1
#define FALSE 0
#define MAX_PATH 260
#define CP_UTF8 65001
#define STD_INPUT_HANDLE (-10)
#define STD_OUTPUT_HANDLE (-11)
#define STD_ERROR_HANDLE (-12)
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define BACKGROUND_BLUE 16
#define BACKGROUND_GREEN 32
#define BACKGROUND_RED 64
#define BACKGROUND_INTENSITY 128

static inline BOOL scacco_succeed(void) { return TRUE; }

#define GetStdHandle(which) ((HANDLE)0)
#define GetConsoleOutputCP() CP_UTF8
#define GetConsoleMode(console, mode) (*(mode) = 0, TRUE)
#define SetConsoleMode(...) scacco_succeed()
#define SetConsoleCP(...) scacco_succeed()
#define SetConsoleOutputCP(...) scacco_succeed()
#define SetConsoleTitle(...) scacco_succeed()
#define SetConsoleTitleA(...) scacco_succeed()
#define SetConsoleTextAttribute(...) scacco_succeed()
#define SetConsoleCursorPosition(...) scacco_succeed()
#define Beep(...) scacco_succeed()
#define Sleep(...) scacco_succeed()
