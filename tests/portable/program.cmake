# Runs the wend program on files whose names no one code page can spell.
# usage: cmake -DEMULATOR=<list> -DPROGRAM=<wend> -DFOR_WINDOWS=<bool> -DHAS_DETOUR=<bool> -DSCRATCH=<folder> -P program.cmake
cmake_minimum_required(VERSION 3.22)

set(folder "Köln 東京 🙂")
set(here "${SCRATCH}/${folder}")
file(REMOVE_RECURSE "${SCRATCH}")
file(MAKE_DIRECTORY "${here}")

# Runs the program, and expects this exit status and these words. Sets `said` to all that it printed.
function(wend status words)
    execute_process(COMMAND ${EMULATOR} "${PROGRAM}" ${ARGN} WORKING_DIRECTORY "${SCRATCH}" RESULT_VARIABLE result
        OUTPUT_FILE "${SCRATCH}/said" ERROR_FILE "${SCRATCH}/said")
    file(READ "${SCRATCH}/said" said)
    file(READ "${SCRATCH}/said" bytes HEX)
    string(FIND "${said}" "${words}" at)
    if(NOT result EQUAL status OR at EQUAL -1 OR bytes MATCHES "0d0a$")
        message(FATAL_ERROR "wend ${ARGN}\nshould give ${status}, say '${words}' and end lines with LF, "
            "but gave ${result}:\n${said}")
    endif()
    set(said "${said}" PARENT_SCOPE)
endfunction()

function(expect_files pattern count)
    file(GLOB_RECURSE files "${here}/${pattern}")
    list(LENGTH files found)
    if(NOT found EQUAL count)
        message(FATAL_ERROR "There should be ${count} of ${pattern}, but there are: ${files}")
    endif()
endfunction()

set(level "${folder}/étage Москва.obj")
set(mesh "${folder}/étage Москва.wnav")
file(WRITE "${SCRATCH}/${level}" "v 1 0 1\nv 31 0 1\nv 31 0 11\nv 1 0 11\nusemtl pavé\nf 1 4 3 2\n")

# The second bake replaces the file of the first.
foreach(round 1 2)
    wend(0 "${mesh}" bake "${level}" -o "${mesh}")
endforeach()
expect_files("étage Москва.wnav" 1)
wend(0 "pavé" info "${mesh}")
wend(0 "" path "${mesh}" --from 3,0,3 --to 23,0,3 --svg "${folder}/道.svg")
file(STRINGS "${here}/道.svg" title REGEX "étage Москва.wnav" ENCODING UTF-8)
if(NOT title)
    message(FATAL_ERROR "The picture should have the mesh's name as its title")
endif()
wend(0 "" export "${mesh}" -o "${folder}/出口.obj")
wend(0 "" import "${folder}/出口.obj" -o "${folder}/入口.wnav")
if(HAS_DETOUR)
    wend(0 "" export "${mesh}" -o "${folder}/出口.bin")
else()
    wend(2 "built without Detour" export "${mesh}" -o "${folder}/出口.bin")
    expect_files("出口.bin" 0)
endif()
wend(2 "${folder}/無い.obj: cannot read: No such file" bake "${folder}/無い.obj" -o "${mesh}")
wend(2 "the output would replace the input" bake "${level}" -o "./${level}")

# Files that are named inside others. The bytes "????" and "AAAA" are the floats 0.75 and 12.08.
file(WRITE "${here}/données/頂点.bin" "????????????" "????????AAAA" "AAAA????????")
file(WRITE "${here}/ß.gltf" [[{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "donn%C3%A9es/頂点.bin"}]}]])
wend(0 "" bake "${folder}/ß.gltf" -o "${folder}/ß.wnav")
file(WRITE "${here}/ñ.gset" "f Meshes\\étage Москва.obj\n")
wend(0 "" bake "${folder}/ñ.gset" -o "${folder}/ñ.wnav")

# A folder of sectors, baked by the commands that the program lists for the system's shell.
set(world "${folder}/世界 & (mündung)")
wend(0 "--job" bake "${level}" --sector-size 16 -o "${world}" --list-jobs)
string(REGEX MATCHALL "[^\n]+" jobs "${said}")
foreach(job IN LISTS jobs)
    if(FOR_WINDOWS)
        # In a variable, the line reaches the shell with no quotes added.
        set(ENV{JOB} "${job}")
        set(shell ${EMULATOR} cmd /c %JOB%)
    else()
        list(JOIN EMULATOR " " emulator)
        set(shell sh -c "${emulator} ${job}")
    endif()
    execute_process(COMMAND ${shell} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
wend(0 "0 sectors baked, 2 up to date" bake "${level}" --sector-size 16 -o "${world}")
expect_files("世界 & (mündung)/*.wnav" 2)

file(WRITE "${here}/règles.toml" "[cost]\n\"pavé\" = 2\n")
file(WRITE "${here}/scène.toml" "navdata = '世界 & (mündung)'\nduration = 30\n"
    "[[bot]]\nprofile = 'règles.toml'\nfrom = [3, 0, 3]\nto = [23, 0, 3]\n")
wend(0 "arrived" run "${folder}/scène.toml" --html "${folder}/scène.html")
expect_files("scène.html" 1)

if(FOR_WINDOWS)
    wend(0 "pavé" info "${folder}\\étage Москва.wnav")
    # The prefix for long paths, and a path that is relative to a drive. Wine has the whole machine on Z:.
    string(REGEX REPLACE "^/" "Z:/" whole "${here}")
    string(REPLACE "/" "\\" whole "${whole}")
    file(WRITE "${here}/données/上.toml" "navdata = '../étage Москва.wnav'\n[[bot]]\nfrom = [3, 0, 3]\nto = [9, 0, 3]\n")
    wend(0 "arrived" run "\\\\?\\${whole}\\données\\上.toml")
    wend(0 "" bake "\\\\?\\${whole}\\ß.gltf" -o "${folder}/ß.wnav")
    string(SUBSTRING "${whole}" 0 2 drive)
    wend(0 "" bake "${level}" -o "${drive}ici.wnav")
    wend(2 "cannot be given the %" bake "${level}" --sector-size 16 -o "100%" --list-jobs)
endif()
expect_files("*.part*" 0)
