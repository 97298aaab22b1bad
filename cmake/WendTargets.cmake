# Helpers shared by every target of the project.

# Puts a target's sources into unity groups. A group never spans folders, so file-local names need to be
# unique only within their folder, and it stays small enough to leave work for every core.
function(wend_group_sources target)
    set(group_size 12)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(ABSOLUTE_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        string(MAKE_C_IDENTIFIER "${folder}" folder)
        list(LENGTH seen_in_${folder} earlier)
        list(APPEND seen_in_${folder} "${source}")
        math(EXPR part "${earlier} / ${group_size}")
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder}_${part})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Makes each operation round as IEEE 754 says, so that every target gives the same bits. These flags come after those of
# a game that builds Wend as a part of itself, and so undo its -ffast-math or /fp:fast.
function(wend_fix_arithmetic target)
    if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        set(flags /fp:precise /clang:-ffp-contract=off -Wno-overriding-option -Wno-unknown-warning-option)
    elseif(MSVC)
        # Since Visual Studio 2022 this fuses no multiply with an add.
        set(flags /fp:precise)
    else()
        set(flags -fno-fast-math -ffp-contract=off -fno-math-errno)
        if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
            list(APPEND flags -Wno-overriding-option -Wno-unknown-warning-option)
        endif()
        # The x87 unit keeps more bits than a double has.
        if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i.86|x86|X86|AMD64)" AND NOT EMSCRIPTEN)
            list(APPEND flags -msse2 -mfpmath=sse)
        endif()
    endif()
    target_compile_options(${target} PRIVATE ${flags})
endfunction()

# Gives a target the project's warnings and floating-point rules. Nothing here reaches its users.
function(wend_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    if(WEND_UNITY_BUILD)
        wend_group_sources(${target})
    endif()
    wend_fix_arithmetic(${target})
    if(MSVC)
        # Left out: narrowing that is meant (4244, 4267, 4305), padding (4324), constant conditions and what they
        # make unreachable (4127, 4702).
        target_compile_options(${target} PRIVATE /utf-8 /permissive- /bigobj /W4
            /wd4127 /wd4244 /wd4267 /wd4305 /wd4324 /wd4702 $<$<BOOL:${WEND_WARNINGS_AS_ERRORS}>:/WX>
            $<$<CXX_COMPILER_ID:Clang>:-Wno-missing-field-initializers>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers)
        if(WEND_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
            # g++ takes each source of a group for a header, where file-local member types would be wrong.
            target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
        endif()
        if(WEND_PRECOMPILED_HEADERS AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
            # Each collection of the compiler's garbage walks through all that is precompiled. The unit is kB.
            target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=524288)
        endif()
        if(WEND_WARNINGS_AS_ERRORS)
            target_compile_options(${target} PRIVATE -Werror)
        endif()
    endif()
endfunction()

# Sets `out` to the C++ sources in the given folders of the current directory, without their sub-folders.
function(wend_sources out)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    set(${out} ${sources} PARENT_SCOPE)
endfunction()
