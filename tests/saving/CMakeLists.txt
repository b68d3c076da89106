tercet_test(saving
  SOURCES continuing_test.cpp files_test.cpp lambdas_test.cpp level_change_test.cpp main.cpp objects_test.cpp
          process_test.cpp skirmish.cpp ../programs/process.cpp
  LIBRARIES Tercet::Tercet)
target_compile_definitions(saving_test PRIVATE TERCET_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
  TERCET_SOURCES="${PROJECT_SOURCE_DIR}" TERCET_SAVING_TEST="$<TARGET_FILE:saving_test>")
