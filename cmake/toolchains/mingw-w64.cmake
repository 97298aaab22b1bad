# 64-bit Windows, from Linux, with MinGW-w64. Programs run under Wine.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

# Debian's compiler without the suffix has no std::thread.
find_program(CMAKE_C_COMPILER NAMES x86_64-w64-mingw32-gcc-posix x86_64-w64-mingw32-gcc)
find_program(CMAKE_CXX_COMPILER NAMES x86_64-w64-mingw32-g++-posix x86_64-w64-mingw32-g++)
if(NOT CMAKE_CXX_COMPILER)
    message(FATAL_ERROR " MinGW-w64 is missing: apt-get install g++-mingw-w64-x86-64-posix")
endif()

set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
include("${CMAKE_CURRENT_LIST_DIR}/host_headers.cmake")

# Windows has none of the compiler's own DLLs. Modules that pass C++ objects to each other must share one copy
# of them, and all others carry their own.
if(NOT BUILD_SHARED_LIBS)
    set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
    set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
    set(CMAKE_MODULE_LINKER_FLAGS_INIT -static)
endif()

find_program(WINE_PROGRAM NAMES wine wine64)
if(WINE_PROGRAM)
    set(_wend_dll_folders "")
    foreach(_wend_dll libstdc++-6.dll libwinpthread-1.dll)
        execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${_wend_dll} OUTPUT_VARIABLE _wend_path)
        cmake_path(GET _wend_path PARENT_PATH _wend_path)
        string(APPEND _wend_dll_folders " '${_wend_path}'")
    endforeach()
    # Wine keeps its drive in the build folder, offers no download of .NET or a browser, and needs a UTF-8 locale
    # to name files with accents.
    file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/run_in_wine" @ONLY CONTENT [[
export WINEPREFIX='@CMAKE_BINARY_DIR@/wine' WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export WINEPATH="$(printf '%s;' @_wend_dll_folders@)" LC_ALL=C.UTF-8
exec '@WINE_PROGRAM@' "$@"
]])
    set(CMAKE_CROSSCOMPILING_EMULATOR sh "${CMAKE_BINARY_DIR}/run_in_wine")
endif()
