# Joins the replay viewer's page, style and scripts, and writes the result as the C++ header `output`.
# It is bytes and not a string, because some compilers limit the length of a string.
function(wend_embed_viewer folder output)
    set(scripts replay.js camera.js ground.js bots.js panel.js viewer.js)
    set(VIEWER_SCRIPT "")
    foreach(script IN LISTS scripts)
        file(READ "${folder}/${script}" text)
        string(APPEND VIEWER_SCRIPT "${text}\n")
    endforeach()
    file(READ "${folder}/style.css" VIEWER_STYLE)
    file(READ "${folder}/page.html" page)
    string(CONFIGURE "${page}" page @ONLY)

    string(HEX "${page}" bytes)
    string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
    file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#pragma once
// Generated from src/debug/viewer.
namespace wend::detail {
inline constexpr unsigned char kReplayPage[] = {  // NOLINT(modernize-avoid-c-arrays)
@bytes@};
}
]])

    list(APPEND scripts style.css page.html)
    list(TRANSFORM scripts PREPEND "${folder}/")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
endfunction()
