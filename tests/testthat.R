library(testthat)
library(funclearn)

test_check("funclearn")
