target_sources(tercet_import PRIVATE detail_levels.cpp level_error.cpp optimize_model.cpp triangle_tree.cpp)
target_link_libraries(tercet_import PRIVATE meshoptimizer::meshoptimizer)
