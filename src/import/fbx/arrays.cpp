#include "import/fbx/arrays.h"

#include <zlib.h>

#include <charconv>
#include <limits>

namespace tercet::detail::fbx {
namespace {

std::string inflated(const Record& record, const Array& array) {
  std::string bytes(array.count * elementSize(array.type), '\0');
  auto size = static_cast<uLongf>(bytes.size());
  const int status =
      uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(array.bytes.data()),
                 static_cast<uLong>(array.bytes.size()));
  if (status != Z_OK || size != bytes.size()) {
    refuseAt(record, "{} is damaged: it does not decompress to its {} numbers", record.name, array.count);
  }
  return bytes;
}

template <class T>
std::vector<double> widened(std::string_view bytes, bool bigEndian) {
  std::vector<double> numbers(bytes.size() / sizeof(T));
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = static_cast<double>(loadNumber<T>(bytes.data() + i * sizeof(T), bigEndian));
  }
  return numbers;
}

std::vector<double> fromBytes(const Record& record, const Array& array) {
  const std::string storage = array.deflated ? inflated(record, array) : std::string();
  const std::string_view bytes = array.deflated ? std::string_view(storage) : array.bytes;
  switch (array.type) {
    case 'd': return widened<double>(bytes, array.bigEndian);
    case 'f': return widened<float>(bytes, array.bigEndian);
    case 'l': return widened<std::int64_t>(bytes, array.bigEndian);
    case 'i': return widened<std::int32_t>(bytes, array.bigEndian);
    default: return widened<std::uint8_t>(bytes, array.bigEndian);
  }
}

std::vector<double> fromText(const Record& record, const Array& array) {
  const auto separates = [](char c) { return c == ',' || static_cast<unsigned char>(c) <= ' '; };
  const std::string_view text = array.bytes;
  std::vector<double> numbers;
  numbers.reserve(array.count);
  for (std::size_t at = 0; at < text.size() && numbers.size() <= array.count; ++at) {
    const std::size_t start = at;
    while (at < text.size() && !separates(text[at])) ++at;
    const std::string_view word = text.substr(start, at - start);
    if (word.empty()) continue;
    const std::optional<double> number = parseNumber(word);
    if (!number) refuseAt(record, "{} holds \"{}\", which is not a number", record.name, excerpt(cleanText(word)));
    numbers.push_back(*number);
  }
  if (numbers.size() != array.count) {
    refuseAt(record, "{} does not hold the {} numbers that it announces", record.name, array.count);
  }
  return numbers;
}

}  // namespace

std::size_t elementSize(char type) {
  if (type == 'd' || type == 'l') return 8;
  if (type == 'f' || type == 'i') return 4;
  return type == 'b' || type == 'c' ? 1 : 0;
}

std::optional<double> parseNumber(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error == std::errc::invalid_argument) return std::nullopt;
  if (end != word.data() + word.size()) {
    return *end == '#' ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;  // as in -1.#IND
  }
  if (error == std::errc()) return number;
  const bool tiny = word.find('-', 1) != std::string_view::npos;
  return tiny ? 0 : std::numeric_limits<double>::infinity();
}

std::vector<double> decodeArray(const Record& record, Budget& numbers) {
  if (record.values.empty()) return {};
  const auto* array = std::get_if<Array>(&record.values[0]);
  if (!array) refuseAt(record, "{} is not an array", record.name);
  numbers.spend(std::max<std::uint64_t>(array->count, array->bytes.size() / 8));
  if (array->count == 0 && array->type != 0) return {};
  return array->type == 0 ? fromText(record, *array) : fromBytes(record, *array);
}

}  // namespace tercet::detail::fbx
