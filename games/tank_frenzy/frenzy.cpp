#include "frenzy.h"

#include "show.h"

namespace frenzy {
namespace {

// The field grows with the armies, so that a tank has as many neighbours whatever their size.
constexpr int kRanks = 5, kCompany = kRanks * kRanks;
constexpr float kTankSpacing = 11, kCompanySpacing = 80;  // metres

}  // namespace

int Frenzy::columns() const {
  return static_cast<int>(std::ceil(std::sqrt(static_cast<float>(rules().tanks) / kCompany)));
}

bool Frenzy::isRed(int post) const {
  const int company = post / kCompany;
  return (company % columns() + company / columns()) % 2 == 1;
}

void Frenzy::prepare() {
  layGround();
  for (int post = 0; post < rules().tanks; ++post) deploy(post, 0);
  announce(world(), "FRENZY");
}

void Frenzy::deploy(int post, float height) {
  const int company = post / kCompany, rank = post % kCompany / kRanks, file = post % kRanks;
  const Vec3 square(company % columns(), 0, company / columns());
  const Vec3 place = (square - level(Vec3(static_cast<float>(columns() - 1) / 2))) * kCompanySpacing +
                     Vec3(file - kRanks / 2, 0, rank - kRanks / 2) * kTankSpacing + kUp * height;
  const Ref<Tank> tank =
      enlist(isRed(post) ? "red_trooper" : "blue_trooper", {place, yawPitchRoll(isRed(post) ? kPi : 0)});
  tank->reloading = world().random().between(0, tank->reloadTime);
  // A company shares a shift, since neighbours ask about the same things.
  shifts_[static_cast<std::size_t>(company) % shifts_.size()].push_back(tank->children().back().as<Robot>());
  world().connect(tank, Ref(this), &Tank::onFired, &Frenzy::countShot);
}

void Frenzy::layGround() {
  constexpr float kTile = 64, kMargin = 500;
  const float reach = static_cast<float>(columns()) * kCompanySpacing / 2;
  const int tiles = static_cast<int>((reach + kMargin) / kTile);
  const float side = static_cast<float>(2 * tiles + 1) * kTile;
  world().spawn("ground")->setShape(Shape::box({side, 2, side}).centeredAt({0, -1, 0}));
  for (int z = -tiles; z <= tiles; ++z) {
    for (int x = -tiles; x <= tiles; ++x) spawn("grass", {Vec3(x, 0, z) * kTile});
  }

  // Trees and rocks stand in the lanes between the companies.
  Random& random = world().random();
  for (int i = 0; i < rules().tanks / 8; ++i) {
    const float lane = static_cast<float>(random.below(static_cast<std::uint32_t>(columns() + 1))) * kCompanySpacing;
    Vec3 at = random.between({lane - reach - 10, 0, -reach}, {lane - reach + 10, 0, reach});
    if (random.chance(0.5f)) std::swap(at.x, at.z);
    const Quat turn = yawPitchRoll(random.between(0, 2 * kPi));
    spawn(random.chance(0.6f) ? "tree" : "boulder", {at, turn});
  }
}

// Among the blue company nearest the middle.
Transform Frenzy::entryPoint(int seat) const {
  const float middle = columns() % 2 == 0 ? -kCompanySpacing / 2 : 0;
  return {{middle + (static_cast<float>(seat) - 0.5f) * kTankSpacing, 0, middle + kTankSpacing / 2}};
}

void Frenzy::onLoss(const Tank& tank, bool byPlayer) {
  ++losses_;
  if (byPlayer && world().random().chance(0.3f)) world().after(25, dropPickup(level(tank.position())), "Kill");
  const bool red = tank.foes() == kBlueTeam;
  int post = 0;
  do {
    post = static_cast<int>(world().random().below(static_cast<std::uint32_t>(rules().tanks)));
  } while (isRed(post) != red);
  deploy(post, 30);
}

void Frenzy::update(float seconds) {
  std::vector<Ref<Robot>>& shift = shifts_[world().tick() % shifts_.size()];
  std::erase(shift, nullptr);
  for (const Ref<Robot>& robot : shift) robot->drive(seconds * static_cast<float>(shifts_.size()));

  int kills = 0;
  for (const Ref<Commander>& commander : world().findAll<Commander>()) kills += commander->kills();
  const int goal = kKillsToWin * rules().players;
  if (kills >= goal) end(Outcome::Victory);
  setStatus("Destroyed " + std::to_string(kills) + " of " + std::to_string(goal) + "   ·   " +
            std::to_string(rules().tanks) + " tanks fighting, " + std::to_string(losses_) + " lost");
  world().atmosphere().fog.density = 4 / world().camera()->lens().farDistance;  // which the quality sets
}

// A list cannot be a property, so each robot is saved after the number of its shift.
std::vector<Value> Frenzy::saveValues() const {
  std::vector<Value> values;
  for (std::size_t shift = 0; shift < shifts_.size(); ++shift) {
    for (const Ref<Robot>& robot : shifts_[shift]) values.insert(values.end(), {shift, robot});
  }
  return values;
}

void Frenzy::loadValues(std::span<const Value> values) {
  for (std::size_t i = 0; i + 1 < values.size(); i += 2) {
    shifts_[values[i].as<std::size_t>() % shifts_.size()].push_back(values[i + 1].as<Ref<Robot>>());
  }
}

void Frenzy::reflect(Class<Frenzy>& c) {
  c.property("shots", &Frenzy::shots_, kState)
      .property("losses", &Frenzy::losses_, kState)
      .input("CountShot", &Frenzy::countShot);
}

}  // namespace frenzy
