#ifndef FUNCLEARN_CORE_RESPONSES_ANSWER_NOISE_H_
#define FUNCLEARN_CORE_RESPONSES_ANSWER_NOISE_H_

#include "responses/answers.h"

// An answer is wild with the chance `lapse`. Otherwise it is normal around what
// was expected, with an SD that is four times as large on a `slip`. One beyond
// an end of the scale is given at that end, and so has a probability where the
// others have a density.

namespace funclearn {

inline constexpr double kSlipStretch = 4;

// The log density or probability of a wild answer, which is uniform over a
// range of the given `width`, but now and then lands on an end of the scale.
double log_wild(double answer, double width, Scale scale);

// A random answer around what was `expected`, within the `scale`. A wild one
// lies within `wild`.
double draw_answer(Expected<double> expected, const Vector& parameters,
                   Scale scale, Scale wild, const Random& random);

// The likelihood of answers that have been given.
class AnswerNoise {
 public:
  // `residuals` are the answers less what was expected, and `variances` those
  // of the usual noise. `sides` has each answer's Scale::side(), and
  // `log_wilds` its log_wild().
  AnswerNoise(const Array& residuals, Array variances, const Array& sides,
              const Array& log_wilds, const Vector& parameters);

  Array pointwise() const { return largest_ + mixed_.log(); }
  double total() const;

  // Derivatives of each answer's log-likelihood: in its expected mean and
  // variance, and in the two rates.
  Array by_mean() const;
  Array by_variance() const;
  Array by_lapse() const;
  Array by_slip() const;

 private:
  // The normal answers of one width.
  struct Part {
    double weight;
    Array likelihoods;  // their logs at first, and then relative to `largest_`
    // Derivatives of those logs, in the mean and in the log SD.
    Array by_mean;
    Array by_log_sd;
  };

  Part part(double weight, double stretch, const Array& residuals,
            const Array& log_sds, const Array& sides) const;

  double lapse_;
  double slip_;
  Array variances_;
  Part usual_;
  Part slipped_;
  Array wild_;
  Array largest_;  // log-likelihood among the parts that have any weight
  Array mixed_;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_RESPONSES_ANSWER_NOISE_H_
