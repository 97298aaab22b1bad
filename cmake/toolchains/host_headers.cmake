# Part of each toolchain file here. It says where a cross build looks for libraries.
#
# Wend's dependencies are headers, so the build machine's own copies serve every target. The rest of its
# include folder would replace the target's C library, so links to just these go into a folder of their own.

set(_wend_host_root "${CMAKE_BINARY_DIR}/host_headers")
file(MAKE_DIRECTORY "${_wend_host_root}/include")
foreach(_wend_folder /usr/include /usr/local/include /opt/homebrew/include)
    foreach(_wend_name boost toml++ nlohmann CLI tiny_gltf.h)
        if(EXISTS "${_wend_folder}/${_wend_name}")
            file(CREATE_LINK "${_wend_folder}/${_wend_name}" "${_wend_host_root}/include/${_wend_name}" SYMBOLIC)
        endif()
    endforeach()
endforeach()

# What the user names in CMAKE_PREFIX_PATH, such as an installed Wend, is built for the target too.
list(APPEND CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH} "${_wend_host_root}")
list(APPEND CMAKE_SYSTEM_PREFIX_PATH "${_wend_host_root}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
