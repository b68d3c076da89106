target_sources(tercet_world PRIVATE audio.cpp audio_sync.cpp sound_classes.cpp sound_files.cpp sound_source.cpp voice_picker.cpp)
