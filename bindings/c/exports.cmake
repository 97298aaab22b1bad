# Makes the shared wend_c export the functions of wend_c.h, and no symbol of the C++ inside it.

set(header ${PROJECT_SOURCE_DIR}/include/wend/wend_c.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})

if(WIN32)
    # A list, and not dllexport, so that the static library can be made of the same objects.
    file(READ ${header} text)
    string(REGEX MATCHALL "WEND_CALL[ \r\n]+wend_[a-z0-9_]+" functions "${text}")
    list(TRANSFORM functions REPLACE "^WEND_CALL[ \r\n]+" "")
    list(JOIN functions "\n" functions)
    file(CONFIGURE OUTPUT wend_c.def CONTENT "EXPORTS\n${functions}\n")
    target_sources(wend_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/wend_c.def)
    set_target_properties(wend_c PROPERTIES PREFIX "")
    if(MINGW)
        target_link_options(wend_c PRIVATE -static)
    endif()
elseif(APPLE)
    target_link_options(wend_c PRIVATE "LINKER:-exported_symbol,_wend_*")
else()
    file(CONFIGURE OUTPUT wend_c.map CONTENT "{ global: wend_*; local: *; };\n")
    target_link_options(wend_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/wend_c.map")
endif()
