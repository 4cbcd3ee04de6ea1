# Runs the three tasks in headless Chromium. Needs Node.js, and `chromium` on the PATH or named in
# CHROMIUM. If SCREENSHOTS names a folder, each screen is saved there.
source("tools/setup.R")
install_funclearn(also = "testthat")
if (system2("npm", c("ci", "--prefix", "tests/browser", "--no-audit", "--no-fund")) != 0) {
  stop("Could not install jsPsych and the browser driver.", call. = FALSE)
}
run_tests("tests/browser")
