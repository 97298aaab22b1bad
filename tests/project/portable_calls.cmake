# Fails if the runtime or the bake calls something whose result differs between targets, or whose memory would not come
# from the game's allocator. The run in tests/portable shows that only for the code that it reaches.
# usage: cmake -DROOT=<checkout> -P portable_calls.cmake
cmake_minimum_required(VERSION 3.22)

set(maths "a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|hypot|cbrt|erfc?|[lt]gamma|fma|lerp|polar|sqrt")
set(instead_maths "use core/maths/elementary.h or Sqrt()")
set(pattern_maths "(std::|[^A-Za-z0-9_.:>])(${maths})[fl]?\\(|long double")
set(instead_order "use core/maths/ordering.h")
set(pattern_order "std::(ranges::)?(sort|partial_sort|nth_element|partition|[a-z]+_heap|priority_queue|reduce)[(<]")
set(instead_chance "use core/random.h")
set(pattern_chance "<random>|std::(ranges::)?(shuffle|sample|rand)\\(")
set(instead_classes "use IsFiniteNumber() or IsNan()")
set(pattern_classes "std::is(finite|nan|inf)\\(")
set(instead_memory "use core/memory/containers.h")
set(pattern_memory
    "std::((unordered_)?(multi)?(map|set)|deque|list|make_shared)<|std::(ranges::)?(stable_[a-z]+|inplace_merge)\\(")

file(GLOB_RECURSE files RELATIVE "${ROOT}" "${ROOT}/include/*.h" "${ROOT}/src/*.h" "${ROOT}/src/*.cpp")
list(FILTER files EXCLUDE REGEX "^(src|include/wend)/(io|scene|cli)/")
# These two are what the rest uses instead.
list(REMOVE_ITEM files include/wend/core/detail/arithmetic.h src/core/memory/containers.h)
set(faults "")
foreach(file IN LISTS files)
    file(READ "${ROOT}/${file}" code)
    string(REGEX REPLACE "//[^\n]*" "" code "${code}")
    foreach(kind maths order chance classes memory)
        if(code MATCHES "${pattern_${kind}}")
            string(APPEND faults "  ${file} has '${CMAKE_MATCH_0}': ${instead_${kind}}\n")
        endif()
    endforeach()
endforeach()

if(faults OR NOT files)
    message(FATAL_ERROR "These would make targets differ, or pass the allocator by:\n${faults}")
endif()
