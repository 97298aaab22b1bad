cmake_minimum_required(VERSION 3.22)
project(wend VERSION 0.1.0 DESCRIPTION "Navigation with a compile-time policy per bot type" LANGUAGES CXX)

option(WEND_BUILD_TOOLS "Build wend::tools and the wend program (needs Recast)" ${PROJECT_IS_TOP_LEVEL})
option(WEND_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WEND_BUILD_TUTORIALS "Build the tutorials" ${PROJECT_IS_TOP_LEVEL})
option(WEND_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(WEND_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(WendTargets)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    enable_testing()
endif()

add_subdirectory(src)
if(WEND_BUILD_TESTS)
    add_subdirectory(tests)
endif()
