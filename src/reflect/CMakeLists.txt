tercet_module(reflect
  SOURCES class_builder.cpp class_registry.cpp class_view.cpp connection_rules.cpp delivery_log.cpp
          event_delivery.cpp event_queue.cpp event_reports.cpp links.cpp saved_wiring.cpp value.cpp value_type.cpp wiring.cpp wrong_names.cpp
  USES scene physics)
