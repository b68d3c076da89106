tercet_module(scene
  SOURCES camera.cpp geometry.cpp hierarchy.cpp name_index.cpp node.cpp object_parameters.cpp object_pools.cpp
          origins.cpp renderer_table.cpp scene_graph.cpp spatial.cpp spawning.cpp transforms.cpp update_list.cpp
  USES assets)
