target_sources(tercet_assets PRIVATE file_watcher.cpp load_queue.cpp model_files.cpp)
target_link_libraries(tercet_assets PRIVATE Threads::Threads)
