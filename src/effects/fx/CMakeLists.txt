target_sources(tercet_effects PRIVATE
  calls.cpp compile_pass.cpp conversions.cpp effect_file.cpp gatherer.cpp glue_code.cpp intrinsic_table.cpp
  intrinsics.cpp macros.cpp operators.cpp parse_declaration.cpp parse_expression.cpp parse_state.cpp
  parse_statement.cpp parse_technique.cpp parse_type.cpp parser.cpp preprocessor.cpp program.cpp signature.cpp
  spelling.cpp spirv_compiler.cpp spirv_module.cpp stage_cache.cpp state_names.cpp states.cpp texture_reads.cpp
  token.cpp type.cpp type_names.cpp values.cpp wrappers.cpp)

# glslang's header declares its HLSL options only under this macro.
set_source_files_properties(spirv_compiler.cpp TARGET_DIRECTORY tercet_effects PROPERTIES COMPILE_DEFINITIONS ENABLE_HLSL)

# glslang is built without the type information that this check needs.
if(TERCET_SANITIZE MATCHES undefined)
  set_source_files_properties(spirv_compiler.cpp TARGET_DIRECTORY tercet_effects PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
