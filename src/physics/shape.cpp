#include <tercet/physics/shape.h>
