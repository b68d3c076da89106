#include "debugger/scene/slots.h"
#include "debugger/scene/tree_rows.h"
#include "debugger/scene/tree_search.h"
#include "debugger/user.h"

namespace tercet::test {
namespace {

using detail::TreeRows;
using detail::TreeSearch;

class SceneTree : public testing::Test, protected User {
 protected:
  using Listing = std::vector<std::pair<Ref<Spatial>, int>>;

  SceneTree() { rows.enter(detail::sceneGraphOf(world)); }

  void list(const Node& node, int depth, Listing& all) const {
    for (const Ref<Spatial>& child : node.children()) {
      all.emplace_back(child, depth);
      if (rows.isUnfolded(detail::SceneGraph::slotOf(*child))) list(*child.as<Node>(), depth + 1, all);
    }
  }

  std::vector<Ref<Node>> crowd(std::size_t count) {
    std::vector<Ref<Node>> nodes(count);
    for (Ref<Node>& node : nodes) node = world.spawn<Node>();
    return nodes;
  }

  std::size_t found(std::string_view query) {
    TreeSearch search;
    search.setQuery(query);
    while (!search.complete()) search.advance(detail::sceneGraphOf(world));
    return search.matchCount();
  }

  TreeRows rows;
};

TEST_F(SceneTree, ItsRowsAreThoseOfAWholeListingWhateverChanges) {
  constexpr std::size_t kRoom = 12;
  Random random(11);
  std::vector<Ref<Node>> nodes = crowd(200);
  for (int step = 0; step < 1500; ++step) {
    Ref<Node>& one = nodes[random.below(200)];
    const Ref<Node> other = nodes[random.below(200)];
    if (!one) one = world.spawn<Node>();
    const auto slot = [](const Ref<Node>& node) { return detail::SceneGraph::slotOf(*node); };
    const int action = static_cast<int>(random.below(8));
    if (action < 2 && other && !detail::sceneGraphOf(world).hierarchy.isAtOrBelow(slot(other), slot(one)))
      other->attach(one);
    if (action == 2) rows.setUnfolded(*one, random.below(3) > 0);
    if (action == 3) rows.scrollBy(static_cast<int>(random.below(41)) - 20);
    if (action == 4) rows.scrollTo(random.below(250));
    if (action == 5) rows.reveal(*one);
    if (action == 6 && step % 3 == 0) one->destroy();
    if (action == 7) engine.tick();

    const std::span<const TreeRows::Row> shownRows = rows.layOut(kRoom);
    Listing all;
    list(*world.root(), 0, all);
    ASSERT_EQ(rows.rowCount(), all.size()) << step;
    ASSERT_EQ(shownRows.size(), std::min(kRoom + 1, all.size() - rows.topRow())) << step;
    ASSERT_GE(shownRows.size(), std::min(kRoom, all.size())) << step;
    bool revealed = false;
    for (std::size_t row = 0; row < shownRows.size(); ++row) {
      ASSERT_EQ(std::pair(shownRows[row].object, shownRows[row].depth), all[rows.topRow() + row]) << step;
      revealed |= row < kRoom && shownRows[row].object == one;
    }
    ASSERT_TRUE(action != 5 || revealed) << step;
  }
}

TEST_F(SceneTree, AFrameCountsAndSearchesOnlyAPartOfALargeWorld) {
  const std::vector<Ref<Node>> nodes = crowd(30000);
  rows.layOut(20);
  EXPECT_EQ(rows.rowCount(), TreeRows::kCensusRowsInAFrame + 1);

  // The last object is reached without counting up to it.
  rows.reveal(*nodes.back());
  EXPECT_EQ(rows.layOut(20).back().object, nodes.back());
  for (int frame = 0; frame < 3; ++frame) rows.layOut(20);
  EXPECT_EQ(rows.rowCount(), 30001u);
  rows.scrollTo(20000);
  EXPECT_EQ(rows.layOut(20).front().object, nodes[19999]);

  // It stays near its place when all that it showed has gone.
  for (std::size_t i = 19990; i < 20050; ++i) nodes[i]->destroy();
  engine.tick();
  EXPECT_EQ(rows.layOut(20).front().object, nodes[19967]);

  TreeSearch search;
  search.setQuery("node");
  search.advance(detail::sceneGraphOf(world));
  EXPECT_EQ(search.matchCount(), TreeSearch::kSlotsInAFrame - 1);
  while (!search.complete()) search.advance(detail::sceneGraphOf(world));
  EXPECT_EQ(search.matchCount(), 29940u);
  EXPECT_EQ(search.results().size(), TreeSearch::kMostResults);
}

TEST_F(SceneTree, SearchTakesNamesAndClasses) {
  world.spawn<PointLight>("Red lamp");
  world.spawn<SpotLight>("torch");
  world.spawn("red lightning");
  EXPECT_EQ(found("RED"), 2u);
  EXPECT_EQ(found("light"), 3u);
  EXPECT_EQ(found("class:light"), 2u);
  EXPECT_EQ(found("name:light"), 1u);
  EXPECT_EQ(found("  red class:light "), 1u);
  EXPECT_EQ(found("blue"), 0u);
  box({}, Vec3(0));
  EXPECT_EQ(found("box"), 1u);
}

TEST_F(SceneTree, AResultIsSelectedAndThenShownInTheTree) {
  crowd(300);
  const Ref<WorldObject> needle = box("\u041a\u043b\u044e\u0447 %s ##1", Vec3(0));
  world.spawn<Node>("haystack")->attach(needle);
  open();
  const std::string row = "row " + needle->name();
  EXPECT_FALSE(sees(row));
  click("##search");
  type(U"\u043b\u044e");
  click(row);
  EXPECT_EQ(selected(), needle);
  click("Back to the tree");
  EXPECT_TRUE(sees(row) && sees("row haystack"));

  tap({Key::Up});
  EXPECT_EQ(selected()->name(), "haystack");
  tap({Key::Left});
  EXPECT_FALSE(sees(row));
  drag(at("tree scroll bar"), {0, 0});
  EXPECT_FALSE(sees("row haystack"));
}

TEST_F(SceneTree, DraggingARowGivesItAnotherParentOrPlace) {
  const Ref<WorldObject> shelf = box("shelf", {2, 0, 0}), crate = box("crate", {0, 1, 0});
  open();
  drag(at("row crate"), at("row shelf"));
  EXPECT_EQ(crate->parent(), shelf);
  EXPECT_EQ(crate->worldPosition(), Vec3(0, 1, 0));

  drag(at("row shelf"), at("row crate"));
  EXPECT_EQ(shelf->parent(), world.root());
  EXPECT_TRUE(shell().status().isError());

  drag(at("row crate"), at("row shelf") - Vec2(0, 8));
  EXPECT_EQ(world.root()->children()[1], crate);
  tap({Key::LeftCtrl, Key::Z});
  EXPECT_EQ(crate->parent(), shelf);
  drag(at("row crate"), at("below the rows"));
  EXPECT_EQ(world.root()->children().back(), crate);
}

TEST_F(SceneTree, ItsMenuCreatesDuplicatesHidesAndDeletes) {
  const Ref<WorldObject> shelf = box("shelf", {2, 0, 0});
  open();
  const auto choose = [&](const char* entry) {
    click(at("row shelf"), Key::MouseRight);
    click(entry);
  };
  choose("Create a child");
  click("cylinder");
  ASSERT_EQ(shelf->children().size(), 1u);
  EXPECT_EQ(selected(), shelf->children()[0]);
  choose("Hide");
  EXPECT_FALSE(shelf->visible());
  choose("Duplicate");
  EXPECT_EQ(world.objectCount(), 6u);
  choose("Delete");
  EXPECT_FALSE(shelf);
  tap({Key::LeftCtrl, Key::Z});
  EXPECT_EQ(world.objectCount(), 6u);
  EXPECT_EQ(selected()->name(), "shelf");
}

}  // namespace
}  // namespace tercet::test
