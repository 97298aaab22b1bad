# WebAssembly, with the Emscripten whose emcc is on the PATH. Programs run under node.

find_program(EMCC_PROGRAM emcc)
if(NOT EMCC_PROGRAM)
    message(FATAL_ERROR " Emscripten is missing: activate emsdk, or micromamba install -c conda-forge emscripten")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES EMCC_PROGRAM)

file(REAL_PATH "${EMCC_PROGRAM}" _wend_emcc)
cmake_path(GET _wend_emcc PARENT_PATH _wend_emscripten)
include("${_wend_emscripten}/cmake/Modules/Platform/Emscripten.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/host_headers.cmake")
