target_sources(tercet_render PRIVATE object_values.cpp semantic_constants.cpp stand_ins.cpp surfaces.cpp tangents.cpp)
