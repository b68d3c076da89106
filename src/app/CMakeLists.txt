tercet_module(app
  SOURCES app.cpp command_line.cpp director.cpp engine.cpp game_thread.cpp launch.cpp
          lockstep_loop.cpp real_time_loop.cpp runtime.cpp
  USES audio debugger replay entities platform render
  LIBRARIES CLI11::CLI11)
