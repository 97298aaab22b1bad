# Precompiled headers. Nothing is precompiled unless WEND_PRECOMPILED_HEADERS is on.

# What nearly every unity group reads.
set(WEND_COMMON_HEADERS
    <algorithm> <array> <atomic> <bit> <chrono> <cmath> <deque> <functional> <map> <memory> <optional> <set>
    <span> <string> <unordered_map> <variant> <vector>)

# CMake would mark the headers as the system's, which silences the warnings in Wend's own.
if(WEND_PRECOMPILED_HEADERS)
    set(CMAKE_PCH_PROLOGUE "")
endif()

# Precompiles for one target the common headers and those that follow.
function(wend_precompile_headers target)
    if(WEND_PRECOMPILED_HEADERS)
        target_precompile_headers(${target} PRIVATE ${WEND_COMMON_HEADERS} ${ARGN})
    endif()
endfunction()

# Adds a target that has no code, and precompiles the common headers and those that follow for many programs.
# The caller gives it the options of those programs. They may have further definitions and include folders.
function(wend_add_shared_headers name)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    file(CONFIGURE OUTPUT "${source}" CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL "${source}")
    wend_precompile_headers(${name} ${ARGN})
endfunction()

function(wend_use_shared_headers target name)
    if(WEND_PRECOMPILED_HEADERS)
        target_precompile_headers(${target} REUSE_FROM ${name})
    endif()
endfunction()
