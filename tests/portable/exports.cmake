# Fails if a shared library exports anything that its public headers do not mark for export.
# usage: cmake -DNM=<nm> -DLIBRARY=<.so, or a DLL's import library> -DHEADERS=<include folder> -P exports.cmake
cmake_minimum_required(VERSION 3.22)

set(marked "")
set(words "")
file(GLOB_RECURSE headers "${HEADERS}/*.h")
foreach(header IN LISTS headers)
    file(READ "${header}" text)
    string(REGEX REPLACE "//[^\n]*" "" text "${text}")
    string(REGEX MATCHALL "WEND_(TOOLS_)?API[^(;{]*\\(" declarations "${text}")
    foreach(declaration IN LISTS declarations)
        string(REGEX MATCH "(operator[^(]*|~?[A-Za-z0-9_]+)\\($" name "${declaration}")
        list(APPEND marked "${CMAKE_MATCH_1}")
    endforeach()
    string(REGEX MATCHALL "(class|struct|namespace) [A-Za-z0-9_:]+" scopes "${text}")
    string(REGEX REPLACE " |::" ";" scopes "${scopes}")
    list(APPEND words ${scopes})
endforeach()
list(REMOVE_DUPLICATES words)

if(NOT LIBRARY MATCHES "\\.a$")
    set(dynamic --dynamic)
endif()
execute_process(COMMAND "${NM}" --demangle --defined-only --extern-only ${dynamic} "${LIBRARY}"
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "\\[abi:[a-z0-9]+\\]" "" symbols "${symbols}")
# An import library has entries of the kind I for its own bookkeeping, and beside each function.
string(REGEX MATCHALL "\n[0-9a-f]+ [A-HJ-Za-z] [^\n(]*" symbols "\n${symbols}")

# Boost calls the first where exceptions are off. Through the others the tools' library reaches the game's hooks.
set(exceptions boost::throw_exception wend::detail::GetProfiler wend::detail::IsLogged wend::detail::WriteLogLine)

set(faults "")
foreach(symbol IN LISTS symbols)
    string(REGEX REPLACE "^\n[0-9a-f]+ . " "" symbol "${symbol}")
    if(symbol IN_LIST exceptions)
        continue()
    endif()
    string(REPLACE "::" ";" scopes "${symbol}")
    list(POP_BACK scopes name)
    list(REMOVE_ITEM scopes ${words})
    if(scopes OR NOT name IN_LIST marked OR NOT symbol MATCHES "^wend::")
        string(APPEND faults "  ${symbol}\n")
    endif()
endforeach()

list(LENGTH symbols count)
if(faults OR count EQUAL 0)
    message(FATAL_ERROR "Of ${count} exports, these are not of the public surface:\n${faults}")
endif()
message(STATUS "${count} exports, all of the public surface")
