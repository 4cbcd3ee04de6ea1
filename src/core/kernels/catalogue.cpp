#include <map>

#include "kernels/kernel.h"

namespace funclearn {

KernelPtr basic_kernel(const std::string& type) {
  static const std::map<std::string, KernelPtr> catalogue = [] {
    std::map<std::string, KernelPtr> by_type;
    for (const KernelPtr& kernel : {
             constant_kernel(),
             linear_kernel(),
             periodic_kernel(),
             rational_quadratic_kernel(),
             rbf_kernel(),
             spectral_kernel(),
             white_kernel(),
         }) {
      by_type[kernel->type()] = kernel;
    }
    return by_type;
  }();
  const auto found = catalogue.find(type);
  if (found == catalogue.end()) {
    throw Error("There is no kernel of the type \"" + type + "\".");
  }
  return found->second;
}

}  // namespace funclearn
