tercet_module(render
  SOURCES culler.cpp geometry_pool.cpp gpu_looks.cpp instance_table.cpp line_batch.cpp material_constants.cpp
          moving_poses.cpp render_graph.cpp render_scene.cpp render_scene_bounds.cpp renderer.cpp
  USES frame spatial effects gpu)
