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

# Gives a target the project's warnings and floating-point rules. Nothing here reaches its users.
function(wend_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    if(WEND_UNITY_BUILD)
        wend_group_sources(${target})
    endif()
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Fused multiply-adds would make results depend on the processor.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
            -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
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
