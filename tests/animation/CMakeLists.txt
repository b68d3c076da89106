tercet_test(animation
  SOURCES allocation_test.cpp bones_test.cpp bounds_test.cpp levels_test.cpp models.cpp pictures_test.cpp
          playing_test.cpp still_pose_test.cpp ../support/allocations.cpp
  LIBRARIES Tercet::Tercet)
