tercet_program(custom_light main.cpp)
