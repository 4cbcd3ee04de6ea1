#ifndef FUNCLEARN_CORE_MEMO_H_
#define FUNCLEARN_CORE_MEMO_H_

#include <map>
#include <memory>
#include <utility>

#include "types.h"

namespace funclearn {

// Remembers results that are costly to make, and forgets them all once they
// fill its budget. A Value says how many numbers it holds through footprint().
template <typename Value>
class Memo {
 public:
  using Pointer = std::shared_ptr<const Value>;

  explicit Memo(Index budget = 16'000'000) : budget_(budget) {}

  // A result is known by the number of a thing and a setting of parameters.
  template <typename Make>
  Pointer get(Index thing, const Vector& setting, const Make& make) {
    Key key{thing, {setting.data(), setting.data() + setting.size()}};
    const auto found = known_.find(key);
    if (found != known_.end()) return found->second;
    Pointer value = make();
    if (held_ + value->footprint() > budget_) {
      known_.clear();
      held_ = 0;
    }
    held_ += value->footprint();
    known_.emplace(std::move(key), value);
    return value;
  }

 private:
  using Key = std::pair<Index, std::vector<double>>;

  std::map<Key, Pointer> known_;
  Index budget_;
  Index held_ = 0;
};

}  // namespace funclearn

#endif  // FUNCLEARN_CORE_MEMO_H_
