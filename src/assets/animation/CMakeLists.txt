target_sources(tercet_assets PRIVATE dual_quaternion.cpp placement.cpp still_pose.cpp tracks.cpp)
