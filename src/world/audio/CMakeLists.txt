target_sources(tercet_world PRIVATE audio_sync.cpp)
