// Every public header compiles after <windows.h>, as a game includes it: whole, and without NOMINMAX.

#ifdef _WIN32

// GNU's standard library, unlike Microsoft's, cannot come after the macros below.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#endif

#include <windows.h>

// Microsoft's headers define these, and MinGW's do not.
#ifndef min
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif
#ifndef small
#define small char
#endif

#include "every_header.h"

#endif
