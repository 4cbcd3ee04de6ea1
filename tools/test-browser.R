# Plays studies in headless browsers. Needs Node.js and PHP, and `chromium` and `firefox-esr` on the
# PATH or named in CHROMIUM and FIREFOX. If SCREENSHOTS names a folder, each screen is saved there.
source("tools/setup.R")
# CI builds the package once. Another build would pull it from under the tests that use it.
if (!nzchar(Sys.getenv("FUNCLEARN_IS_BUILT"))) {
  install_funclearn(also = c("callr", "httpuv", "mime", "testthat"))
}
if (system2("npm", c("ci", "--prefix", "tests/browser", "--no-audit", "--no-fund")) != 0) {
  stop("Could not install jsPsych and the browser driver.", call. = FALSE)
}
run_tests("tests/browser")
