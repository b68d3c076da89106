#include "physics/dynamics/island_solver.h"

#include <algorithm>

#include "physics/dynamics/conversions.h"

namespace tercet::detail::bullet {
namespace {

// An overlap or gap this small is left alone, or resting bodies would rock. Metres.
constexpr float kSlop = 0.0005f;
constexpr float kResting = 0.1f;  // metres a second; what comes faster closes the whole gap

// A deeper overlap is undone no faster than this one, lest a body be pushed through what is behind it. Metres.
constexpr float kDeepest = 0.1f;

// The solver stops early once no row changes a speed by more than this. Metres a second.
constexpr float kGoodEnough = 1e-4f;

// A tall stack needs many rounds. A large island is seldom that thin, and cannot afford them.
constexpr std::size_t kBodyRounds = 3000, kFewestRounds = 24, kMostRounds = 64;

// Bullet starts joints from nothing in each substep, so they need more.
constexpr int kRoundsFactorOfJoints = 2;

// Slower than this, a contact's friction is not lined up with its sliding. Metres a second.
constexpr float kSliding = 0.02f;

btContactSolverInfo settingsFor(const Island& island, float seconds) {
  btContactSolverInfo info;
  info.m_timeStep = seconds;
  info.m_numIterations = static_cast<int>(std::clamp(kBodyRounds / island.bodies.size(), kFewestRounds, kMostRounds));
  if (!island.joints.empty()) info.m_numIterations *= kRoundsFactorOfJoints;
  info.m_leastSquaresResidualThreshold = kGoodEnough * kGoodEnough;
  info.m_warmstartingFactor = 1;
  info.m_splitImpulsePenetrationThreshold = 0;  // so that coming out of an overlap never adds speed
  info.m_splitImpulseTurnErp = 1;
  info.m_solverMode =
      SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
  return info;
}

ContactPoint& sourceOf(const btManifoldPoint& point) { return *static_cast<ContactPoint*>(point.m_userPersistentData); }

}  // namespace

btRigidBody& updateSolid(RigidBody& body) {
  btRigidBody& solid = *body.solid;
  solid.setWorldTransform(toBullet(RigidPose{body.pose.position, body.pose.rotation * body.principalAxes}));
  solid.updateInertiaTensor();
  solid.setLinearVelocity(toBullet(body.velocity));
  solid.setAngularVelocity(toBullet(body.angularVelocity));
  return solid;
}

void IslandSolver::solve(const Island& island, const Interval& interval, Pass pass) {
  loadBodies(island);
  manifoldCount_ = 0;
  for (const std::uint32_t place : island.pairs) {
    ShapePair& pair = graph_.pairs[place];
    for (std::span<ContactPoint> rest = pair.points; !rest.empty();) {
      const std::size_t count = std::min<std::size_t>(rest.size(), MANIFOLD_CACHE_SIZE);
      loadContacts(pair, rest.first(count), pass);
      rest = rest.subspan(count);
    }
  }
  manifoldList_.clear();
  for (btPersistentManifold& manifold : std::span(manifolds_).first(manifoldCount_)) manifoldList_.push_back(&manifold);
  constraints_.clear();
  for (const std::uint32_t joint : island.joints) constraints_.push_back(joints_.prepare(joint, interval));

  solveGroup(solids_.data(), static_cast<int>(solids_.size()), manifoldList_.data(), static_cast<int>(manifoldCount_),
             constraints_.data(), static_cast<int>(constraints_.size()), settingsFor(island, interval.seconds), nullptr,
             nullptr);
  storeBodies(island);
  storeContacts(pass);
}

void IslandSolver::loadBodies(const Island& island) {
  solids_.clear();
  poses_.clear();
  for (const std::uint32_t body : island.bodies) {
    solids_.push_back(&updateSolid(graph_.bodies[body]));
    poses_.push_back(solids_.back()->getWorldTransform());
  }
}

void IslandSolver::loadContacts(const ShapePair& pair, std::span<ContactPoint> points, Pass pass) {
  const RigidBody& a = graph_.bodies[graph_.shapes[pair.shapes[0]].body];
  const std::uint32_t other = graph_.shapes[pair.shapes[1]].body;
  const RigidBody* b = other == kNone ? nullptr : &graph_.bodies[other];
  if (manifoldCount_ == manifolds_.size()) manifolds_.emplace_back(nullptr, nullptr, 0, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
  btPersistentManifold& manifold = manifolds_[manifoldCount_++];
  manifold.setBodies(a.solid.get(), b ? b->solid.get() : &ground_);
  manifold.setNumContacts(static_cast<int>(points.size()));

  for (int i = 0; ContactPoint & point : points) {
    const float overlap = pass == Pass::Hold ? std::clamp(point.distance + kSlop, -kDeepest, 0.0f) : 0;
    const float gap = point.parting > 0 ? 0 : std::max(point.distance - (point.approach < kResting ? kSlop : 0), 0.0f);
    btManifoldPoint& row =
        manifold.getContactPoint(i++) = {{0, 0, 0}, {0, 0, 0}, toBullet(point.normal), gap + overlap};
    row.m_positionWorldOnA = toBullet(point.onA);
    row.m_positionWorldOnB = toBullet(point.onB);
    row.m_combinedFriction = pair.friction;
    row.m_appliedImpulse = pass == Pass::Hold ? point.load : 0;
    row.m_userPersistentData = &point;

    Vec3 sliding = a.velocityAt(point.onA) - (b ? b->velocityAt(point.onB) : point.obstacleVelocity);
    sliding -= point.normal * glm::dot(sliding, point.normal);
    btPlaneSpace1(row.m_normalWorldOnB, row.m_lateralFrictionDir1, row.m_lateralFrictionDir2);
    if (squared(sliding) > kSliding * kSliding) {
      row.m_lateralFrictionDir1 = toBullet(glm::normalize(sliding));
      row.m_lateralFrictionDir2 = row.m_normalWorldOnB.cross(row.m_lateralFrictionDir1);
    }
    const btVector3 friction = toBullet(pass == Pass::Hold ? point.friction : Vec3(0));
    row.m_contactPointFlags = BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
    row.m_appliedImpulseLateral1 = friction.dot(row.m_lateralFrictionDir1);
    row.m_appliedImpulseLateral2 = friction.dot(row.m_lateralFrictionDir2);
    row.m_contactMotion1 = toBullet(point.obstacleVelocity).dot(row.m_lateralFrictionDir1);
    row.m_contactMotion2 = toBullet(point.obstacleVelocity).dot(row.m_lateralFrictionDir2);
  }
}

// Bullet starts friction from nothing in each step, which lets a box creep down a slope. This starts it from the last.
void IslandSolver::convertContacts(btPersistentManifold** manifolds, int count, const btContactSolverInfo& info) {
  btSequentialImpulseConstraintSolver::convertContacts(manifolds, count, info);
  for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); ++i) {
    btSolverConstraint& row = m_tmpSolverContactConstraintPool[i];
    const auto& given = *static_cast<const btManifoldPoint*>(row.m_originalContactPoint);
    const ContactPoint& point = sourceOf(given);
    row.m_rhs += (point.parting + glm::dot(point.obstacleVelocity, point.normal)) * row.m_jacDiagABInv;
    setImpulse(m_tmpSolverContactFrictionConstraintPool[row.m_frictionIndex], given.m_appliedImpulseLateral1);
    setImpulse(m_tmpSolverContactFrictionConstraintPool[row.m_frictionIndex + 1], given.m_appliedImpulseLateral2);
  }
}

btScalar IslandSolver::solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount,
                                            btPersistentManifold** manifolds, int manifoldCount,
                                            btTypedConstraint** constraints, int constraintCount,
                                            const btContactSolverInfo& info, btIDebugDraw* drawer) {
  if (iteration == 0) {
    listRows();
  } else {
    pressOn(iteration + 1 < info.m_numIterations);
  }
  const float residual = btSequentialImpulseConstraintSolver::solveSingleIteration(
      iteration, bodies, bodyCount, manifolds, manifoldCount, constraints, constraintCount, info, drawer);
  return std::max(residual, dropIdleFriction());
}

void IslandSolver::listRows() {
  rows_.clear();
  lastProgress_ = 0;
  for (btConstraintArray* pool : {&m_tmpSolverNonContactConstraintPool, &m_tmpSolverContactConstraintPool,
                                  &m_tmpSolverContactFrictionConstraintPool}) {
    for (int i = 0; i < pool->size(); ++i) {
      btSolverConstraint& row = (*pool)[i];
      if (row.m_jacDiagABInv > 0) rows_.push_back({&row, row.m_appliedImpulse, 0});
    }
  }
}

// Bullet's rounds pass a load along one contact at a time, so slowly that a tall stack sways and a chain stretches.
// Between rounds, this goes further the way that they have been going, as conjugate gradients do. Each round puts the
// impulses back within their limits.
void IslandSolver::pressOn(bool allowed) {
  float progress = 0;
  for (const Row& row : rows_) {
    const float change = row.row->m_appliedImpulse - row.before;
    progress += change * change / row.row->m_jacDiagABInv;
  }
  const float share = allowed && progress < lastProgress_ ? progress / lastProgress_ : 0;
  lastProgress_ = progress;
  for (Row& row : rows_) {
    const float impulse = row.row->m_appliedImpulse, further = share * row.heading;
    row.heading = further + impulse - row.before;
    row.before = impulse + further;
    if (further != 0) setImpulse(*row.row, row.before);
  }
}

// Bullet passes over the friction of a contact that carries no load, and so would leave it as it was.
float IslandSolver::dropIdleFriction() {
  float residual = 0;
  for (int i = 0; i < m_tmpSolverContactFrictionConstraintPool.size(); ++i) {
    btSolverConstraint& row = m_tmpSolverContactFrictionConstraintPool[i];
    if (row.m_appliedImpulse == 0 || m_tmpSolverContactConstraintPool[row.m_frictionIndex].m_appliedImpulse > 0)
      continue;
    const float change = row.m_appliedImpulse / row.m_jacDiagABInv;
    residual = std::max(residual, change * change);
    setImpulse(row, 0);
  }
  return residual;
}

void IslandSolver::setImpulse(btSolverConstraint& row, float impulse) {
  const float change = impulse - row.m_appliedImpulse;
  btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA], &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
  a.internalApplyImpulse(row.m_contactNormal1 * a.internalGetInvMass(), row.m_angularComponentA, change);
  b.internalApplyImpulse(row.m_contactNormal2 * b.internalGetInvMass(), row.m_angularComponentB, change);
  row.m_appliedImpulse = impulse;
}

void IslandSolver::storeBodies(const Island& island) {
  for (std::size_t i = 0; i < island.bodies.size(); ++i) {
    RigidBody& body = graph_.bodies[island.bodies[i]];
    body.velocity = finiteOrZero(fromBullet(body.solid->getLinearVelocity()));
    body.angularVelocity = finiteOrZero(fromBullet(body.solid->getAngularVelocity()));
    const btTransform& pushed = body.solid->getWorldTransform();
    if (pushed == poses_[i]) continue;
    const RigidPose pose{fromBullet(pushed.getOrigin()),
                         fromBullet(pushed.getBasis()) * glm::conjugate(body.principalAxes)};
    if (!pose.usable()) continue;
    body.pose = {pose.position, body.settings.upright ? body.pose.rotation : pose.rotation};
    graph_.placeParts(body);
  }
}

void IslandSolver::storeContacts(Pass pass) {
  for (const btPersistentManifold* manifold : manifoldList_) {
    for (int i = 0; i < manifold->getNumContacts(); ++i) {
      const btManifoldPoint& row = manifold->getContactPoint(i);
      ContactPoint& point = sourceOf(row);
      point.impulse = std::isfinite(row.m_appliedImpulse) ? row.m_appliedImpulse : 0;
      if (pass != Pass::Hold) continue;
      point.load = point.impulse;
      point.friction = finiteOrZero(fromBullet(row.m_lateralFrictionDir1 * row.m_appliedImpulseLateral1 +
                                               row.m_lateralFrictionDir2 * row.m_appliedImpulseLateral2));
    }
  }
}

}  // namespace tercet::detail::bullet
