tercet_module(reflect
  SOURCES value.cpp
  USES scene physics)
