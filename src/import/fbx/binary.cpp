// The binary encoding: each record is a header, a name, typed values, and children up to an empty record.
#include "import/fbx/arrays.h"
#include "import/fbx/record.h"

namespace tercet::detail::fbx {
namespace {

constexpr std::uint64_t kBestDeflateRatio = 1032;

class BinaryParser {
 public:
  explicit BinaryParser(std::string_view bytes) : bytes_(bytes), end_(bytes.size()) {}

  RecordTree parse() {
    if (take(22).substr(kBinaryMagic.size()) != std::string_view("  \0\x1a", 4)) damaged("its signature is altered");
    bigEndian_ = read<std::uint8_t>() != 0;
    RecordTree tree{.version = read<std::uint32_t>(), .binary = true};
    checkVersion(tree.version);
    wide_ = tree.version >= 7500;
    while (readRecord(tree.root, 1)) {
    }
    return tree;
  }

 private:
  [[noreturn]] void damaged(std::string_view how) const { refuse("is damaged at byte {}: {}", at_, how); }

  std::string_view take(std::uint64_t size) {
    if (size > end_ - at_) damaged(end_ == bytes_.size() ? "the file is cut short" : "a value overruns its record");
    at_ += size;
    return bytes_.substr(at_ - size, size);
  }

  template <class T>
  T read() {
    return loadNumber<T>(take(sizeof(T)).data(), bigEndian_);
  }

  std::uint64_t readSize() { return wide_ ? read<std::uint64_t>() : read<std::uint32_t>(); }

  // False at the empty record that ends a list.
  bool readRecord(Record& parent, int depth) {
    const std::uint64_t end = readSize(), valueCount = readSize(), valueBytes = readSize();
    const std::string_view name = take(read<std::uint8_t>());
    if (end == 0 && name.empty()) return false;
    if (end > bytes_.size()) damaged("the file is cut short");
    if (end < at_ || end > end_) damaged("a record does not lie within its parent");
    if (valueBytes > end - at_ || valueCount > valueBytes / 2) damaged("a record has more values than fit in it");
    if (depth > kMaxRecordDepth) refuse("is over the limit of {} levels of records", kMaxRecordDepth);
    records_.spend(1);
    values_.spend(valueCount);

    Record record{.name = name};
    const std::uint64_t parentEnd = std::exchange(end_, at_ + valueBytes);
    record.values.reserve(valueCount);
    for (std::uint64_t i = 0; i < valueCount; ++i) record.values.push_back(readValue());
    at_ = std::exchange(end_, end);
    while (at_ < end && readRecord(record, depth + 1)) {
    }
    at_ = std::exchange(end_, parentEnd);
    parent.children.push_back(std::move(record));
    return true;
  }

  Value readValue() {
    const char type = read<char>();
    switch (type) {
      case 'B':
      case 'C':
      case 'Z': return std::int64_t{read<std::uint8_t>()};
      case 'Y': return std::int64_t{read<std::int16_t>()};
      case 'I': return std::int64_t{read<std::int32_t>()};
      case 'L': return read<std::int64_t>();
      case 'F': return double{read<float>()};
      case 'D': return read<double>();
      case 'S':
      case 'R': return take(read<std::uint32_t>());
      default: return readArray(type);
    }
  }

  Array readArray(char type) {
    if (elementSize(type) == 0) damaged("a value has an unknown type");
    const std::uint32_t count = read<std::uint32_t>(), encoding = read<std::uint32_t>();
    const std::string_view stored = take(read<std::uint32_t>());
    const std::uint64_t size = std::uint64_t{count} * elementSize(type);
    if (encoding > 1) damaged("an array has an unknown compression");
    if (encoding == 0 ? size != stored.size() : size > stored.size() * kBestDeflateRatio) {
      damaged("an array's length does not agree with its bytes");
    }
    if (count > kMaxArrayLength) refuse("is over the limit of {} numbers in an array", kMaxArrayLength);
    return {.bytes = stored, .count = count, .type = type, .deflated = encoding == 1, .bigEndian = bigEndian_};
  }

  std::string_view bytes_;
  std::uint64_t at_ = 0;
  std::uint64_t end_;  // of what is being read: the file, a record, or its values
  bool bigEndian_ = false;
  bool wide_ = false;
  Budget records_{kRecordLimit}, values_{kValueLimit};
};

}  // namespace

RecordTree parseBinary(std::string_view bytes) { return BinaryParser(bytes).parse(); }

}  // namespace tercet::detail::fbx
