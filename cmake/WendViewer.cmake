# The viewer's scripts share one scope. Each may use at once what those before it define.
set(WEND_VIEWER_FOLDER "${PROJECT_SOURCE_DIR}/src/debug/viewer" CACHE INTERNAL "")

# wend_join_page(VARIABLE TITLE title SCRIPTS file... [STYLES file...])
# Sets VARIABLE to the viewer's page as one text, with further scripts and styles after the viewer's own. The page has
# the word REPLAY_DATA where its data goes.
function(wend_join_page variable)
    cmake_parse_arguments(PARSE_ARGV 1 PAGE "" TITLE "SCRIPTS;STYLES")
    set(scripts
        model/time model/vectors model/watch model/triangle_tree model/replay model/tariff model/things model/ground
        model/topology model/headroom model/route model/bot model/events
        map/palette map/camera map/sketch map/shaders map/renderer map/draw_ground map/draw_things map/draw_bots
        map/picking map/gestures map/map_view
        panel/dom panel/row_list panel/tabs panel/bot_list panel/event_list panel/timeline panel/cost_table panel/facts
        panel/details panel/mesh_lists panel/legend panel/map_controls panel/keys
        viewer)
    list(TRANSFORM scripts REPLACE "(.+)" "${WEND_VIEWER_FOLDER}/\\1.js")
    list(PREPEND PAGE_SCRIPTS ${scripts})
    list(PREPEND PAGE_STYLES "${WEND_VIEWER_FOLDER}/style.css")
    foreach(kind SCRIPT STYLE)
        set(PAGE_${kind} "")
        foreach(file IN LISTS PAGE_${kind}S)
            file(READ "${file}" text)
            string(APPEND PAGE_${kind} "${text}\n")
        endforeach()
    endforeach()
    file(READ "${WEND_VIEWER_FOLDER}/page.html" page)
    string(CONFIGURE "${page}" page @ONLY)
    set(${variable} "${page}" PARENT_SCOPE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
        ${PAGE_SCRIPTS} ${PAGE_STYLES} "${WEND_VIEWER_FOLDER}/page.html")
endfunction()

# Writes the page of a replay as the C++ header `output`. It is bytes and not a string, because some compilers limit
# the length of a string.
function(wend_embed_viewer output)
    wend_join_page(page TITLE "Wend replay" SCRIPTS "${WEND_VIEWER_FOLDER}/open_replay.js")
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
endfunction()
