foreach(example hello extrapolation million switch_and_door)
  tercet_program(${example} ${example}/main.cpp)
endforeach()
tercet_add_subfolders()
