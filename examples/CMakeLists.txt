foreach(example hello extrapolation million)
  tercet_program(${example} ${example}/main.cpp)
endforeach()
