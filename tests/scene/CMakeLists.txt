tercet_test(scene
  SOURCES camera_test.cpp lifetime_test.cpp pose_test.cpp tree_test.cpp views_test.cpp
  LIBRARIES Tercet::Tercet)
