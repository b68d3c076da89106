#pragma once

namespace tercet {

class Audio {};

}  // namespace tercet
