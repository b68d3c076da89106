target_sources(tercet_physics PRIVATE
  bullet_dynamics.cpp contact_finder.cpp contact_graph.cpp convex.cpp free_motion.cpp hull.cpp island_solver.cpp
  islands.cpp joint_table.cpp mass.cpp narrow_phase.cpp saved_dynamics.cpp separation.cpp stepper.cpp)
