#include "render/pose_table.h"

namespace tercet::detail {

void PoseTable::reserve(std::size_t slots) {
  while (capacity() < slots) {
    Cell* const cells = addPage();
    blocks_.insert(blocks_.end(), {{cells, 0}, {cells + kBlock, 0}});
  }
}

PoseTable::Cell* PoseTable::addPage() { return pages_.emplace_back(makePage<Page>())->cells.data(); }

// To both blocks of a page. The second moves out, and the first spreads over the room that it leaves.
void PoseTable::addMotions(std::size_t block) {
  const auto spread = [](Block& from, Cell* to) {
    for (std::size_t i = kBlock; i-- > 0;) {
      const Pose pose = from.cells[i].pose;
      std::construct_at(&to[2 * i].pose, pose);
      std::construct_at(&to[2 * i + 1].motion);
    }
    from = {to, 1};
  };
  Block &first = blocks_[block / 2 * 2], &second = blocks_[block / 2 * 2 + 1];
  spread(second, addPage());
  spread(first, first.cells);
}

}  // namespace tercet::detail
