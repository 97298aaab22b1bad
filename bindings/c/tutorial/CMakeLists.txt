# A program in C alone, built against an installation:
#   cmake -S bindings/c/tutorial -B build/c-tutorial -DCMAKE_PREFIX_PATH=<where Wend is installed>
cmake_minimum_required(VERSION 3.22)
project(wend_c_tutorial LANGUAGES C)

find_package(wend 0.1 REQUIRED COMPONENTS c)

add_executable(tutorial_c tutorial_c.c)
target_link_libraries(tutorial_c PRIVATE wend::c)

add_executable(tutorial_c_static tutorial_c.c)
target_link_libraries(tutorial_c_static PRIVATE wend::c_static)

set_target_properties(tutorial_c tutorial_c_static PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
