# What every target must pass. In a cross build these run under the toolchain's emulator.

function(wend_add_portable_program name)
    add_executable(${name} ${ARGN})
    wend_configure_target(${name})
    if(EMSCRIPTEN)
        # The binaryen that conda-forge pairs with Emscripten is too old to link at a higher level.
        # The assertions notice a stack that overflows, and their system libraries come ready built.
        target_link_options(${name} PRIVATE -O1 -sASSERTIONS -sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
    endif()
endfunction()

# Optimising test bodies takes far longer than it saves. With no optimisation at all, though, MinGW's linker takes minutes.
function(wend_leave_unoptimised)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:$<IF:$<BOOL:${MINGW}>,-Og,-O0>>)
    endforeach()
endfunction()

# For a Windows program that is to run with no DLL beside it, in a build of DLLs.
function(wend_link_statically target)
    target_link_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-static>)
endfunction()

if(WEND_THREADED_TESTS_ONLY)
    return()
endif()

# Compiles the lockstep run as a game would be: with none of Wend's own flags, and with those that follow.
function(wend_add_lockstep name)
    wend_sources(sources lockstep)
    add_library(wend_${name}_objects OBJECT ${sources})
    set_target_properties(wend_${name}_objects PROPERTIES UNITY_BUILD ${WEND_UNITY_BUILD})
    target_compile_options(wend_${name}_objects PRIVATE ${ARGN})
    target_link_libraries(wend_${name}_objects PRIVATE wend::wend)
    wend_add_portable_program(wend_${name})
    target_link_libraries(wend_${name} PRIVATE wend_${name}_objects wend::wend)
    add_test(NAME portable.${name} COMMAND wend_${name})
endfunction()

wend_add_lockstep(lockstep)
if(MSVC)
    wend_add_lockstep(lockstep_fast_math /fp:fast)
else()
    # A plain x86-64 has no fused multiply-add. The flag at the link makes the program flush subnormals to zero.
    if(NOT CMAKE_CROSSCOMPILING AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        set(with_fma -march=native)
    endif()
    wend_add_lockstep(lockstep_fast_math -O2 -ffast-math -ffp-contract=fast ${with_fma})
    target_link_options(wend_lockstep_fast_math PRIVATE -ffast-math)
endif()
if(BUILD_SHARED_LIBS AND NOT WEND_EXPORT_INTERNALS)
    wend_add_portable_program(wend_lockstep_static)
    target_link_libraries(wend_lockstep_static PRIVATE wend_lockstep_objects wend_internal)
    wend_link_statically(wend_lockstep_static)
    add_test(NAME portable.lockstep_static COMMAND wend_lockstep_static)
endif()

if(NOT EMSCRIPTEN)
    add_subdirectory(modules)
    add_test(NAME portable.plugins COMMAND test_plugins --gtest_brief=1)
endif()
if(BUILD_SHARED_LIBS AND NOT WEND_EXPORT_INTERNALS AND NOT MSVC)
    foreach(library wend wend_tools)
        if(TARGET ${library})
            add_test(NAME portable.exports_of_${library} COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}"
                "-DLIBRARY=$<TARGET_LINKER_FILE:${library}>" "-DHEADERS=${PROJECT_SOURCE_DIR}/include"
                -P "${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake")
        endif()
    endforeach()
endif()
if(WEND_PORTABLE_TESTS_ONLY)
    include(quick_tests.cmake)
endif()

if(WEND_BUILD_TOOLS)
    add_test(NAME portable.program COMMAND "${CMAKE_COMMAND}" "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
        "-DPROGRAM=$<TARGET_FILE:wend_cli>" "-DFOR_WINDOWS=${WIN32}" "-DHAS_DETOUR=$<TARGET_EXISTS:RecastNavigation::Detour>"
        "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/program" -P "${CMAKE_CURRENT_SOURCE_DIR}/program.cmake")
endif()

if(WIN32)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/*.h" "${PROJECT_SOURCE_DIR}/profiles/*.h")
    list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
    list(JOIN headers "" headers)
    file(CONFIGURE OUTPUT every_header.h CONTENT "${headers}")
    add_library(wend_after_windows_h OBJECT after_windows_h.cpp)
    wend_configure_target(wend_after_windows_h)
    target_include_directories(wend_after_windows_h PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
    target_link_libraries(wend_after_windows_h PRIVATE wend::wend wend::profiles)
endif()

if(MINGW AND CMAKE_CROSSCOMPILING_EMULATOR)
    # Wine's first start makes its drive, which two programs must not do at once.
    add_test(NAME portable.start_wine COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} cmd /c exit)
    get_directory_property(tests TESTS)
    set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED wine)
    set_tests_properties(portable.start_wine PROPERTIES FIXTURES_REQUIRED "" FIXTURES_SETUP wine)
endif()
