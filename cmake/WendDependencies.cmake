# Finds the libraries that the enabled parts need.

find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)

if(WEND_BUILD_TOOLS)
    find_package(RecastNavigation MODULE REQUIRED)
    find_package(tomlplusplus CONFIG REQUIRED)
    find_package(nlohmann_json CONFIG REQUIRED)
    find_package(Iconv REQUIRED)
    find_package(CLI11 CONFIG REQUIRED)
endif()

# Links a target to what the readers of src/io need, and sets WEND_DECOMPRESSORS to the optional packages among that.
function(wend_use_reader_libraries target)
    target_link_libraries(${target} PRIVATE
        RecastNavigation::Detour tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json Iconv::Iconv)
    wend_use_tinygltf(${target})
    wend_use_decompressors(${target} found)
    set(WEND_DECOMPRESSORS "${found}" CACHE INTERNAL "")
endfunction()
