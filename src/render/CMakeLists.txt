tercet_module(render
  SOURCES culler.cpp culler_movers.cpp geometry_pool.cpp gpu_looks.cpp instance_table.cpp line_batch.cpp
          material_constants.cpp moving_poses.cpp pose_table.cpp render_graph.cpp render_scene.cpp
          render_scene_bounds.cpp renderer.cpp
  USES frame spatial effects gpu)

# The loops over every changed or visible object. In a large unit GCC runs out of its allowance for inlining.
set_source_files_properties(culler.cpp culler_movers.cpp moving_poses.cpp render_graph.cpp render_scene.cpp
  render_scene_bounds.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
