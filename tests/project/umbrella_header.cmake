# Fails if wend/wend.h leaves out a public header of the runtime.
# usage: cmake -DROOT=<checkout> -P umbrella_header.cmake
cmake_minimum_required(VERSION 3.22)

file(GLOB headers RELATIVE "${ROOT}/include" "${ROOT}/include/wend/*/*.h")
list(FILTER headers EXCLUDE REGEX "^wend/(bake|io)/")
foreach(header IN LISTS headers)
    file(STRINGS "${ROOT}/include/wend/wend.h" mentions REGEX "${header}")
    if(NOT mentions)
        message(SEND_ERROR "wend/wend.h neither includes ${header} nor says why not")
    endif()
endforeach()
