tercet_module(entities SOURCES camera_rigs.cpp USES world)
