# The compiler is called directly, to check syntax only. Instrumented builds would repeat the same errors.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()
endif()

set(source "${CMAKE_CURRENT_SOURCE_DIR}/bad_policies.cpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
file(READ "${source}" text)
set(case_pattern "// expect: ([^\n]+)\nstruct ([A-Za-z]+)")
string(REGEX MATCHALL "${case_pattern}" cases "${text}")
foreach(case IN LISTS cases)
    string(REGEX MATCH "${case_pattern}" case "${case}")
    set(policy "${CMAKE_MATCH_2}")
    string(REGEX REPLACE " ?\\*" " ?\\\\*" expected "${CMAKE_MATCH_1}")
    set(flags -std=c++20 -fsyntax-only -Wfatal-errors -DPOLICY=${policy})
    if(policy MATCHES "^Query")
        list(APPEND flags -DUSE_QUERY)
    endif()
    add_test(NAME compile_fail.${policy}
        COMMAND ${CMAKE_CXX_COMPILER} ${flags} -I${PROJECT_SOURCE_DIR}/include "${source}")
    set_tests_properties(compile_fail.${policy} PROPERTIES
        ENVIRONMENT LC_ALL=C PASS_REGULAR_EXPRESSION "error: [^\n]*${expected}")
endforeach()
