# The libraries behind the glTF reader: tinygltf however it is packaged, and the optional decompressors.

# Defines the target wend_tinygltf if it finds tinygltf's header, which is all that src/io/gltf/own_tinygltf.h needs.
function(wend_find_tinygltf)
    if(NOT TINYGLTF_INCLUDE_DIR)
        if(NOT TARGET tinygltf::tinygltf AND NOT TARGET TinyGLTF::TinyGLTF)
            find_package(TinyGLTF CONFIG QUIET)
        endif()
        # Upstream has the first name, and Debian the second. vcpkg has no target.
        foreach(library tinygltf::tinygltf TinyGLTF::TinyGLTF)
            if(TARGET ${library})
                add_library(wend_tinygltf INTERFACE IMPORTED)
                target_include_directories(wend_tinygltf INTERFACE
                    $<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>)
                return()
            endif()
        endforeach()
    endif()
    find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h PATH_SUFFIXES tinygltf)
    if(TINYGLTF_INCLUDE_DIR)
        add_library(wend_tinygltf INTERFACE IMPORTED)
        target_include_directories(wend_tinygltf INTERFACE "${TINYGLTF_INCLUDE_DIR}")
    endif()
endfunction()

# Gives a target that header, and leaves no trace of it in the installed package.
function(wend_use_tinygltf target)
    target_include_directories(${target} SYSTEM PRIVATE $<TARGET_PROPERTY:wend_tinygltf,INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()

# Links a target to those of meshoptimizer and Draco that are installed, and defines WEND_HAS_MESHOPTIMIZER and
# WEND_HAS_DRACO for it. Sets `packages` to their names.
function(wend_use_decompressors target packages)
    set(found "")
    foreach(name meshoptimizer draco)
        find_package(${name} CONFIG QUIET)
        if(TARGET ${name}::${name})
            string(TOUPPER ${name} upper)
            target_link_libraries(${target} PRIVATE ${name}::${name})
            target_compile_definitions(${target} PRIVATE WEND_HAS_${upper})
            list(APPEND found ${name})
        endif()
    endforeach()
    set(${packages} ${found} PARENT_SCOPE)
endfunction()
