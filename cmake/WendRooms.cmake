# The rooms of src/, from low to high. A room includes only itself and those before it, and tests/ has a
# folder of the same name for each room that has tests of its own. docs/architecture.md says what each is for.

set(WEND_RUNTIME_ROOMS
    core/hooks core/memory core/maths core/system core
    navdata/meshing navdata/thinning navdata navdata/fitting
    mesh search
    database/ground database/edits database/links database/landmarks database/regions database/upkeep
    database database/cost_maps
    logic path walk routing/refining routing/estimates routing/regions routing/margins routing routing/curves
    query vehicle graph grid
    bot/state bot/follow bot/passages bot/crowd bot/driving bot
    data_policies navigator saving world debug debug/svg debug/replay)
set(WEND_BAKE_ROOMS bake/level bake/floors bake/tile bake bake/sectors)
set(WEND_IO_ROOMS io/text io/soup io/obj io/gltf io/detour io/maps io/settings io)
set(WEND_ROOMS ${WEND_RUNTIME_ROOMS} boost_hooks profiles ${WEND_BAKE_ROOMS} ${WEND_IO_ROOMS} scene cli/system cli)
