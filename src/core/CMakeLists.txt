tercet_module(core
  SOURCES bounds.cpp files.cpp held_files.cpp image.cpp jobs.cpp lens.cpp math.cpp page_pool.cpp random.cpp result.cpp
          text.cpp ../platform/large_pages.cpp
  LIBRARIES PkgConfig::STB TBB::tbb Threads::Threads)
