tercet_module(scene
  SOURCES camera.cpp entry_pages.cpp geometry.cpp held_moves.cpp hierarchy.cpp move_maker.cpp name_index.cpp
          node.cpp object_parameters.cpp object_pools.cpp origins.cpp renderer_table.cpp scene_graph.cpp spatial.cpp
          spawning.cpp transforms.cpp update_list.cpp
  USES assets)

# In a large unit GCC runs out of its allowance for inlining.
set_source_files_properties(move_maker.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
