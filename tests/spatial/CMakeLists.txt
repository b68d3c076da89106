tercet_test(spatial SOURCES partition_test.cpp LIBRARIES tercet_spatial hwy::hwy)
