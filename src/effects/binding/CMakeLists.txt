target_sources(tercet_effects PRIVATE bindings.cpp fills.cpp fx_source.cpp glue.cpp matrix_names.cpp name_words.cpp
               semantic_names.cpp texture_names.cpp)
