target_sources(tercet_core PRIVATE radiance.cpp)
