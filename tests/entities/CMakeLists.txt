tercet_test(entities
  SOURCES camera_rigs_test.cpp logic_test.cpp shaped_test.cpp switch_and_door_test.cpp
  LIBRARIES Tercet::Tercet)
target_include_directories(entities_test PRIVATE ${PROJECT_SOURCE_DIR}/examples)
