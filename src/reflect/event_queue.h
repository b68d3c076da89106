#pragma once

namespace tercet::detail {

class EventQueue {};

}  // namespace tercet::detail
