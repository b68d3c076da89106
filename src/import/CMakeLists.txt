tercet_module(import SOURCES import_limits.cpp import_model.cpp texture_files.cpp USES assets)
