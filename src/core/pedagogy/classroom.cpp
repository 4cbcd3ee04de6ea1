#include "pedagogy/classroom.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "learners/gp_learner.h"

namespace funclearn {
namespace {

TaskPtr task_for(const Classroom& room, const Points& function) {
  Task task{picked(function, first_indices(room.candidates)),
            picked(function, room.targets),
            picked(function, room.known),
            {},
            room.repeats,
            0,
            nullptr};
  std::copy_if(room.known.begin(), room.known.end(),
               std::back_inserter(task.known_candidates),
               [&room](Index place) { return place < room.candidates; });
  task.level = task.targets.y.mean();
  const double variance = (task.targets.y.array() - task.level).square().mean();
  task.blank = gp_learner(
      {white_kernel(), Vector::Constant(1, variance > 0 ? variance : 1), 0,
       task.level, 1e-10},
      kInfinity, {});
  return std::make_shared<Task>(std::move(task));
}

}  // namespace

Evidence lesson_evidence(Classroom room, Strategy strategy) {
  return [room = std::move(room),
          strategy = std::move(strategy)](const Matrix& sources) {
    const Eigen::Vector4d parameters(room.beta, 0, 0, 1);
    Array result(sources.rows());
    for (Index i = 0; i < result.size(); ++i) {
      if (i % 16 == 0) interrupt();
      const Points function{
          room.x, room.mean + room.loadings * sources.row(i).transpose()};
      Strategy own = strategy;
      own.task = task_for(room, function);
      result[i] =
          lesson_likelihood({std::move(own)},
                            {{0, picked(function, room.taught)}}, room.ordered)
              ->state({}, {0})
              ->total(parameters, nullptr);
    }
    return result;
  };
}

}  // namespace funclearn
