target_sources(tercet_import PRIVATE obj.cpp)
