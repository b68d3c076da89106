# peers/ is a project of its own, which ./dev bench builds.
tercet_program(bench_tercet tercet.cpp stage.cpp basic.cpp harder.cpp queries.cpp)
target_include_directories(bench_tercet SYSTEM PRIVATE peers)
tercet_program(bench_physics physics.cpp)
tercet_program(bench_events events.cpp)
tercet_add_subfolders(peers)
