target_sources(tercet_assets PRIVATE
  animated_mesh.cpp dual_quaternion.cpp node_ranges.cpp packed_clip.cpp placement.cpp pose_bounds.cpp pose_sampler.cpp
  rig.cpp still_pose.cpp tracks.cpp)
