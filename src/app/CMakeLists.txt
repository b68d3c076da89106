tercet_module(app
  SOURCES app.cpp command_line.cpp engine.cpp game_thread.cpp lockstep_loop.cpp real_time_loop.cpp runtime.cpp
  USES entities platform render
  LIBRARIES CLI11::CLI11)
