# Each tutorial_<topic>.cpp is a program that checks its own result. This folder also builds by itself:
#   cmake -S tutorials -B build/tutorials -DCMAKE_PREFIX_PATH=<where Wend is installed>
cmake_minimum_required(VERSION 3.22)

if(NOT TARGET wend::wend)
    project(wend_tutorials LANGUAGES CXX)
    find_package(wend 0.1 REQUIRED OPTIONAL_COMPONENTS tools)
    enable_testing()
endif()

function(wend_configure_tutorial target)
    wend_configure_target(${target})
    # A game that copies this code may have the warning on, so Wend's structs give every member a default.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wmissing-field-initializers>)
endfunction()

if(COMMAND wend_configure_target)
    wend_add_shared_headers(wend_tutorial_headers <wend/wend.h>)
    wend_configure_tutorial(wend_tutorial_headers)
    target_link_libraries(wend_tutorial_headers PRIVATE wend::wend)
endif()

file(GLOB tutorials CONFIGURE_DEPENDS tutorial_*.cpp)
foreach(source IN LISTS tutorials)
    cmake_path(GET source STEM name)
    file(STRINGS "${source}" needs_tools REGEX "^#include .wend/(bake|io)/")
    if(needs_tools AND NOT TARGET wend::tools)
        message(STATUS "Skipping ${name}, which needs wend::tools")
        continue()
    endif()

    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE wend::wend $<TARGET_NAME_IF_EXISTS:wend::profiles>)
    if(needs_tools)
        target_link_libraries(${name} PRIVATE wend::tools)
    endif()
    target_compile_definitions(${name} PRIVATE TUTORIAL_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
    if(COMMAND wend_configure_target)
        wend_configure_tutorial(${name})
        wend_use_shared_headers(${name} wend_tutorial_headers)
    endif()

    string(REPLACE "tutorial_" "tutorial." test_name ${name})
    add_test(NAME ${test_name} COMMAND ${name})
endforeach()
