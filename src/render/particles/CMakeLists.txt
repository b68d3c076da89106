target_sources(tercet_render PRIVATE cloud.cpp particle_field.cpp particle_looks.cpp particle_pass.cpp)
