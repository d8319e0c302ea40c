/* Stands in for the console calls of Windows compilers. Keys come from standard input. */
#pragma once
#include <stdio.h>

#define getch() getchar()
#define _getch() getchar()
#define getche() getchar()
#define _getche() getchar()
#define kbhit() 1
#define _kbhit() 1
#define clrscr() ((void)0)
