target_sources(tercet_world PRIVATE
  body_reading.cpp body_writing.cpp joint_sync.cpp joints.cpp parent_frame.cpp rigid_bodies.cpp)
