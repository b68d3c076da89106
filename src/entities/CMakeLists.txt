tercet_module(entities
  SOURCES built_in_classes.cpp camera_rigs.cpp character.cpp doors.cpp level_changer.cpp logic.cpp mover.cpp moving_part.cpp
          player.cpp prop.cpp shaped_entity.cpp spawner.cpp switch.cpp trigger.cpp walker.cpp
  USES levels)
