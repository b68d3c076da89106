#pragma once

namespace tercet {

class Actions {};

}  // namespace tercet
