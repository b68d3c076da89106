tercet_module(audio
  SOURCES mixer.cpp openal_sound.cpp quiet_libraries.cpp sound_decoder.cpp sound_stream.cpp speakers.cpp
  USES frame
  LIBRARIES PkgConfig::OPENAL PkgConfig::SNDFILE SDL2::SDL2)
