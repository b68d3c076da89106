#pragma once

namespace tercet {

class Hud {};

}  // namespace tercet
