tercet_module(spatial
  SOURCES box_filters.cpp box_pairs.cpp box_sweep.cpp box_tree.cpp box_tree_search.cpp cluster_tree.cpp
          cluster_tree_search.cpp column_grid.cpp column_sweeper.cpp loose_tree.cpp moving_boxes.cpp
  USES core
  LIBRARIES hwy::hwy)

# These include themselves.
set_source_files_properties(box_filters.cpp box_sweep.cpp box_tree_search.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
